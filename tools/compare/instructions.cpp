#include "tools/compare/instructions.hpp"

#include <sstream>

namespace lanelife::compare {
namespace {

/// The user's .valgrindrc and VALGRIND_OPTS could change what is counted.
Words valgrind() { return {"valgrind", "--command-line-only=yes", "--quiet"}; }

std::uint64_t whole_run(const Side& side, const Workload& workload) {
  const std::filesystem::path profile = side.workspace.path() / "callgrind.out";
  std::filesystem::remove(profile);
  side.run(workload,
           valgrind() + Words{"--tool=callgrind", "--callgrind-out-file=" + profile.string()});
  std::istringstream words(process::read_file(profile));
  std::uint64_t instructions = 0;
  for (std::string word; words >> word;) {
    if (word == "summary:" && words >> instructions) return instructions;
  }
  throw RunFailure(Verdict::failed, "callgrind gave no count for " + side.label);
}

}  // namespace

Kernels countable_kernels(const Side& side) {
  return side.kernels(valgrind() + Words{"--tool=none"});
}

// A run of no generations has all of the start-up and the soup. Subtracting it needs no symbols,
// so it holds for stripped programs and whatever was inlined.
Count count(const Side& side, const Workload& workload) {
  const std::string result = side.result(workload);
  const std::uint64_t total = whole_run(side, workload);
  const std::uint64_t overhead = whole_run(side, {workload.kernel, workload.size, 0});
  if (total <= overhead) throw RunFailure(Verdict::failed, side.label + " did no counted work");
  return {total - overhead, result};
}

void compare_counts(const Counter& old_count, const Counter& new_count, double limit, Rows& rows) {
  for (Row& row : rows) {
    if (row.verdict) continue;
    try {
      const Count before = old_count(row.workload);
      const Count after = new_count(row.workload);
      require_same_results(before.result, after.result);
      const double old_value =
          static_cast<double>(before.instructions) / row.workload.cell_updates();
      const double new_value =
          static_cast<double>(after.instructions) / row.workload.cell_updates();
      const double ratio = new_value / old_value;
      row.figures = {old_value, new_value, ratio};
      row.conclude(ratio > limit ? Verdict::regressed : Verdict::passed,
                   ratio < 1 / limit ? "fewer" : "");
    } catch (const RunFailure& failure) {
      row.conclude(failure.verdict, failure.what());
    }
  }
}

}  // namespace lanelife::compare
