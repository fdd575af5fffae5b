#include "tools/compare/gate.hpp"

#include <functional>
#include <utility>

#include "system/files.hpp"
#include "tools/common/console.hpp"
#include "tools/compare/instructions.hpp"
#include "tools/compare/locate.hpp"
#include "tools/compare/report.hpp"
#include "tools/compare/timing.hpp"

namespace lanelife::compare {
namespace {

using cli::ExitStatus;

double limit_for(Measure measure, const Arguments& arguments) {
  return 1 + arguments.tolerance.value_or(measure == Measure::time ? 5 : 1) / 100;
}

ExitStatus publish(const Arguments& arguments, Measure measure, const Rows& rows) {
  cli::print(markdown(
      {arguments.old_name, arguments.new_name, measure, limit_for(measure, arguments), rows}));
  return exit_status(rows);
}

ExitStatus compare_sides(const Arguments& arguments, const Workspace& workspace) {
  // Both are found before either is built, so that a misspelt name costs no time.
  const Source old_source = locate(arguments.old_name, workspace);
  const Source new_source = locate(arguments.new_name, workspace);
  const Side old_side = prepare(old_source, "OLD", workspace);
  const Side new_side = prepare(new_source, "NEW", workspace);

  if (arguments.instructions) {
    Rows rows = plan(countable_kernels(old_side), countable_kernels(new_side), arguments.kernels);
    compare_counts(std::bind_front(count, old_side), std::bind_front(count, new_side),
                   limit_for(Measure::instructions, arguments), rows);
    return publish(arguments, Measure::instructions, rows);
  }
  Rows rows = plan(old_side.kernels(), new_side.kernels(), arguments.kernels);
  compare_times(old_side, new_side, limit_for(Measure::time, arguments),
                std::chrono::duration<double>(arguments.budget.value_or(60)), rows);
  return publish(arguments, Measure::time, rows);
}

ExitStatus compare_with(const Counts& stored, const Side& side, const Arguments& arguments) {
  Kernels stored_kernels;
  for (const auto& kernel : stored) stored_kernels[kernel.first] = true;
  const auto stored_count = [&](const Workload& workload) {
    const auto& calls = stored.at(stored.contains(plugin_kernel) ? plugin_kernel : workload.kernel);
    if (const auto found = calls.find(workload.call()); found != calls.end()) return found->second;
    throw RunFailure(Verdict::inconclusive, "not in the baseline");
  };
  Rows rows = plan(stored_kernels, countable_kernels(side), arguments.kernels);
  compare_counts(stored_count, std::bind_front(count, side),
                 limit_for(Measure::instructions, arguments), rows);
  return publish(arguments, Measure::instructions, rows);
}

/// Replaces the counts of the kernels that were asked for, or else all of them.
void record(Counts& stored, const Side& side, const std::vector<std::string>& wanted) {
  if (wanted.empty()) stored.clear();
  const Kernels kernels = countable_kernels(side);
  for (const Row& row : plan(kernels, kernels, wanted)) {
    if (row.verdict == Verdict::skipped) continue;
    const Workload& workload = row.workload;
    if (row.verdict) cli::refuse("valgrind cannot run the kernel " + workload.kernel + " here");
    stored[workload.kernel][workload.call()] = count(side, workload);
  }
}

ExitStatus use_baseline(const Arguments& arguments, const Workspace& workspace) {
  const std::string& path = arguments.old_name;
  Baseline baseline = load_baseline(path);
  if (arguments.record) system::OutputFile::check(path);
  const Side side = prepare(locate(arguments.new_name, workspace), "NEW", workspace);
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
  if (baseline.contains(toolchain)) return compare_with(baseline.at(toolchain), side, arguments);
  cli::report(path + " has no baseline for " + toolchain + "; add one with --record");
  return ExitStatus::undecided;
}

}  // namespace

ExitStatus run_gate(const Arguments& arguments) {
  const bool has_baseline = arguments.old_name.ends_with(".json");
  if (arguments.record && !has_baseline) cli::refuse("--record needs OLD to be a .json baseline");
  if (arguments.budget && (has_baseline || arguments.instructions)) {
    cli::refuse("--budget is for timing, not for counting instructions");
  }
  try {
    const Workspace workspace;
    return has_baseline ? use_baseline(arguments, workspace) : compare_sides(arguments, workspace);
  } catch (const Interrupted&) {
    return ExitStatus::interrupted;
  }
}

}  // namespace lanelife::compare
