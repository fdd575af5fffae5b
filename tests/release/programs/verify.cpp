// Checks built-in kernels, plugin.so and wrong_plugin.so through <lanelife/verify.hpp>.
#include <lanelife/verify.hpp>

#include "print.hpp"

using namespace lanelife;

namespace {

void print_result(const verify::Result& result) {
  print(result.name.c_str(), static_cast<int>(result.verdict), result.cases > 0,
        result.seconds >= 0, result.skip_reason.empty());
  if (const auto& failure = result.failure) {
    print("failure", failure->example.input, to_string(failure->example.rule),
          failure->example.generations, failure->example.setup, failure->expected, *failure->actual,
          to_string(*failure->first_wrong_cell), failure->repeatable, failure->cause.empty(),
          failure->output.empty());
  }
}

}  // namespace

int main() {
  for (const verify::Result& result : verify::check_kernels({"portable", "table"}, {1, 0.01}))
    print_result(result);

  const verify::Plugin plugin = verify::Plugin::load("plugin.so");
  const LanelifePluginDescriptor& declared = plugin.descriptor();
  print(plugin.name().c_str(), plugin.supports({128, 4}), plugin.supports({130, 4}),
        declared.version, declared.min_width, declared.max_width, declared.width_multiple,
        declared.min_height, declared.max_height, declared.height_multiple, declared.alignment);
  print_result(verify::check_plugin({"linked", plugin.entry(), &declared}, {.share = 0.01}));

  const verify::Case example{soup({128, 6}), Rule(), Edges::torus(), 1, "padding=1"};
  print_result(verify::check_plugin(verify::Plugin::load("wrong_plugin.so"), {.replay = example}));
  print_error("unknown", [] { verify::check_kernels({"unknown"}); });
}
