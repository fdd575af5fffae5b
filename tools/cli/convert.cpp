#include <memory>

#include "tools/cli/commands.hpp"
#include "tools/cli/output_arguments.hpp"
#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

struct ConvertArguments {
  InputArguments input;
  std::optional<std::filesystem::path> output;
  OutputArguments shaping;
};

/// Needs no universe, so a few cells in enormous bounds take little memory.
ExitStatus convert(const ConvertArguments& arguments) {
  const auto destination = destination_of(arguments.output, arguments.shaping, arguments.input);
  jobs::save_pattern(*destination, jobs::read_pattern(source_of(arguments.input)),
                     {.max_memory = arguments.input.max_memory, .on_warning = warn});
  return ExitStatus::done;
}

}  // namespace

Command convert_command() {
  const auto arguments = std::make_shared<ConvertArguments>();
  return {
      .name = "convert",
      .summary = "Write a pattern or a soup in another format",
      .examples = {"lanelife convert patterns/gosper-gun.rle -o gun.pbm",
                   "lanelife convert patterns/glider.rle --size 20x20 -o glider-on-a-torus.rle",
                   "lanelife convert --soup 0.3 --size 256x256 --seed 7 -o soup.rle",
                   "lanelife convert xq4_153 -o - --output-format cells"},
      .options = with_input_options(
          arguments->input,
          with_output_options(arguments->shaping, {required(output_option(arguments->output))})),
      .run = [arguments] { return convert(*arguments); },
  };
}

}  // namespace lanelife::cli
