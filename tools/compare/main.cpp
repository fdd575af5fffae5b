#include <sstream>

#include "tools/common/program.hpp"
#include "tools/common/values.hpp"
#include "tools/compare/gate.hpp"
#include "tools/compare/plugin_host.hpp"

namespace lanelife::compare {
namespace {

std::vector<std::string> parse_names(const std::string& text) {
  std::vector<std::string> names;
  std::istringstream list(text + ",");
  for (std::string name; std::getline(list, name, ',');) names.push_back(name);
  return names;
}

cli::Command compare_command(Arguments& arguments) {
  using cli::store;
  return {
      .name = "lanelife-compare",
      .summary = "Is NEW slower than OLD? Exits 0 if not, 1 if so, and 3 if it cannot tell.",
      .examples = {"lanelife-compare main build/release",
                   "lanelife-compare old.so new.so --tolerance 2 --budget 300",
                   "lanelife-compare counts.json build/release --record",
                   "lanelife-compare counts.json build/release"},
      .options =
          {cli::required({"OLD", "(a build, revision, plugin or baseline)",
                          "As NEW, or a .json baseline of instruction counts",
                          store(arguments.old_name, cli::parse_path)}),
           cli::required({"NEW", "(a build, revision or plugin)",
                          "A build folder, install prefix, program, git revision or .so plugin",
                          store(arguments.new_name, cli::parse_path)}),
           {"--kernel", "K,...", "The kernels to compare (default: all but the reference steppers)",
            store(arguments.kernels, parse_names)},
           {"--tolerance", "PERCENT", "The extra cost that passes (default: 5, or 1 when counting)",
            store(arguments.tolerance, cli::parse_amount)},
           {"--budget", "SECONDS", "How long to go on timing while undecided (default: 60)",
            store(arguments.budget, cli::parse_amount)},
           cli::flag("--instructions", "Count instructions under valgrind, and not time",
                     arguments.instructions),
           cli::flag("--record", "Store NEW's counts in the baseline OLD", arguments.record)},
      .run = [&arguments] { return run_gate(arguments); },
  };
}

}  // namespace
}  // namespace lanelife::compare

namespace cli = lanelife::cli;
namespace compare = lanelife::compare;

int main(int argc, char** argv) {
  if (argc > 2 && argv[1] == compare::plugin_host_flag) {
    return cli::execute(compare::plugin_host(argv[2]), argc - 2, argv + 2);
  }
  compare::Arguments arguments;
  return cli::execute(compare::compare_command(arguments), argc, argv);
}
