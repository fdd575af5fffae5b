// lanelife-compare, which says whether NEW is slower than OLD.
//
// It finds the two sides (side.hpp), plans a row for each workload of each kernel (table.hpp), and
// gives each row a verdict, by time or by instruction counts (measure.hpp). OLD may also be a
// baseline of stored counts.
#include <algorithm>
#include <sstream>

#include "system/files.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"
#include "tools/compare/measure.hpp"
#include "tools/compare/side.hpp"

namespace lanelife::compare {
namespace {

using cli::ExitStatus;

struct Arguments {
  std::string old_name;
  std::string new_name;
  std::vector<std::string> kernels;
  std::optional<double> tolerance;  ///< In per cent.
  std::optional<double> budget;     ///< In seconds.
  bool instructions = false;
  bool record = false;
};

double limit_for(const Arguments& arguments) {
  return 1 + arguments.tolerance.value_or(arguments.instructions ? 1 : 5) / 100;
}

ExitStatus print_report(const Arguments& arguments, const Rows& rows) {
  const Measure measure = arguments.instructions ? Measure::instructions : Measure::time;
  return print_table(arguments.old_name, arguments.new_name, measure, limit_for(arguments), rows);
}

Counter counter_on(const Side& side) {
  return std::bind_front(count_instructions, std::cref(side));
}

ExitStatus compare_sides(const Arguments& arguments, const Workspace& workspace) {
  // Both are found before either is built, so that a misspelt name costs no time.
  const Origin old_origin = find_side(arguments.old_name, workspace);
  const Origin new_origin = find_side(arguments.new_name, workspace);
  const Side old_side = make_side(old_origin, "OLD", workspace);
  const Side new_side = make_side(new_origin, "NEW", workspace);

  if (arguments.instructions) {
    Rows rows =
        plan_rows(countable_kernels(old_side), countable_kernels(new_side), arguments.kernels);
    compare_counts(counter_on(old_side), counter_on(new_side), limit_for(arguments), rows);
    return print_report(arguments, rows);
  }
  Rows rows = plan_rows(old_side.kernels(), new_side.kernels(), arguments.kernels);
  compare_times(old_side, new_side, limit_for(arguments),
                std::chrono::duration<double>(
                    arguments.budget.value_or(std::max(60, 7 * static_cast<int>(rows.size())))),
                rows);
  return print_report(arguments, rows);
}

ExitStatus compare_with_stored(const InstructionCounts& stored, const Side& side,
                               const Arguments& arguments) {
  KernelSupport stored_kernels;
  for (const auto& kernel : stored) stored_kernels[kernel.first] = true;
  const auto stored_count = [&](const Workload& workload) {
    const auto& calls = stored.at(stored.contains(plugin_kernel) ? plugin_kernel : workload.kernel);
    if (const auto found = calls.find(workload.call()); found != calls.end()) return found->second;
    // A baseline that 0.1.0 recorded must still pass.
    throw RunFailure(workload.is_one_call_on_one_board() ? Verdict::inconclusive : Verdict::skipped,
                     "not in the baseline");
  };
  Rows rows = plan_rows(stored_kernels, countable_kernels(side), arguments.kernels);
  compare_counts(stored_count, counter_on(side), limit_for(arguments), rows);
  return print_report(arguments, rows);
}

/// Replaces the counts of the kernels that were asked for, or else all of them.
void record(InstructionCounts& stored, const Side& side, const std::vector<std::string>& wanted) {
  if (wanted.empty()) stored.clear();
  const KernelSupport kernels = countable_kernels(side);
  for (const Row& row : plan_rows(kernels, kernels, wanted)) {
    if (row.verdict == Verdict::skipped) continue;
    const Workload& workload = row.workload;
    if (row.verdict) cli::refuse("valgrind cannot run the kernel " + workload.kernel + " here");
    stored[workload.kernel][workload.call()] = count_instructions(side, workload);
  }
}

ExitStatus use_baseline(const Arguments& arguments, const Workspace& workspace) {
  const std::string& path = arguments.old_name;
  Baseline baseline = load_baseline(path);
  if (arguments.record) system::OutputFile::check(path);
  const Side side = make_side(find_side(arguments.new_name, workspace), "NEW", workspace);
  const std::string toolchain = toolchain_of(side.file);
  if (toolchain.empty()) {
    cli::report("no baseline can apply: " + side.file.string() + " does not name its compiler");
    return ExitStatus::undecided;
  }
  if (arguments.record) {
    record(baseline[toolchain], side, arguments.kernels);
    save_baseline(path, baseline);
    cli::report("recorded " + toolchain + " in " + path);
    return ExitStatus::done;
  }
  if (baseline.contains(toolchain))
    return compare_with_stored(baseline.at(toolchain), side, arguments);
  cli::report(path + " has no baseline for " + toolchain + "; add one with --record");
  return ExitStatus::undecided;
}

/// Compares the sides and prints the table, or records a baseline.
ExitStatus run_comparison(Arguments arguments) {
  const bool has_baseline = arguments.old_name.ends_with(".json");
  if (arguments.record && !has_baseline) cli::refuse("--record needs OLD to be a .json baseline");
  arguments.instructions |= has_baseline;
  if (arguments.budget && arguments.instructions) {
    cli::refuse("--budget is for timing, not for counting instructions");
  }
  try {
    const Workspace workspace;
    return has_baseline ? use_baseline(arguments, workspace) : compare_sides(arguments, workspace);
  } catch (const Interrupted&) {
    return ExitStatus::interrupted;
  }
}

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
           {"--kernel", "K,...", "The kernels to compare (default: all but the references)",
            store(arguments.kernels, parse_names)},
           {"--tolerance", "PERCENT", "The extra cost that passes (default: 5, or 1 when counting)",
            store(arguments.tolerance, cli::parse_amount)},
           {"--budget", "SECONDS",
            "How long to go on timing while undecided (default: 7 a row, and 60 at least)",
            store(arguments.budget, cli::parse_amount)},
           cli::flag("--instructions", "Count instructions under valgrind, and not time",
                     arguments.instructions),
           cli::flag("--record", "Store NEW's counts in the baseline OLD", arguments.record)},
      .run = [&arguments] { return run_comparison(arguments); },
  };
}

}  // namespace
}  // namespace lanelife::compare

namespace cli = lanelife::cli;

int main(int argc, char** argv) {
  lanelife::cli::start_program(argc, argv);
  if (argc > 2 && argv[1] == lanelife::compare::plugin_host_flag) {
    return cli::execute(lanelife::compare::plugin_host(argv[2]), argc - 2, argv + 2);
  }
  lanelife::compare::Arguments arguments;
  return cli::execute(lanelife::compare::compare_command(arguments), argc, argv);
}
