#include "tools/compare/timing.hpp"

#include <algorithm>
#include <vector>

namespace lanelife::compare {
namespace {

using Clock = std::chrono::steady_clock;

// Fewer could decide, but would leave the table with wide intervals.
constexpr std::size_t least_pairs = 30;

/// The runs of one row.
class PairedRuns {
 public:
  explicit PairedRuns(Row& row) : row_(&row) {}

  [[nodiscard]] bool undecided() const { return !row_->verdict; }

  void add_pair(const Side& old_side, const Side& new_side, double limit, double risk) {
    try {
      time_pair(old_side, new_side);
    } catch (const RunFailure& failure) {
      return row_->conclude(failure.verdict, failure.what());
    }
    const double billions = row_->workload.cell_updates() / 1e9;
    row_->figures = {billions / median(old_seconds_), billions / median(new_seconds_),
                     median(ratios_), median_interval(ratios_, risk), ratios_.size()};
    if (ratios_.size() < least_pairs) return;
    const Decision decision = decide(row_->figures->interval, limit);
    if (decision == Decision::over_limit) row_->conclude(Verdict::regressed);
    if (decision == Decision::within_limit) {
      row_->conclude(Verdict::passed, row_->figures->interval->high < 1 / limit ? "faster" : "");
    }
  }

 private:
  void time_pair(const Side& old_side, const Side& new_side) {
    const Workload& workload = row_->workload;
    // These first runs also bring both programs into memory.
    if (ratios_.empty())
      require_same_results(old_side.final_hash(workload), new_side.final_hash(workload));
    // The sides take turns to go first, in case that helps or hurts.
    const bool old_first = ratios_.size() % 2 == 0;
    if (old_first) old_seconds_.push_back(old_side.seconds(workload));
    new_seconds_.push_back(new_side.seconds(workload));
    if (!old_first) old_seconds_.push_back(old_side.seconds(workload));
    ratios_.push_back(new_seconds_.back() / old_seconds_.back());
  }

  Row* row_;
  std::vector<double> old_seconds_;
  std::vector<double> new_seconds_;
  std::vector<double> ratios_;
};

}  // namespace

void compare_times(const Side& old_side, const Side& new_side, double limit,
                   std::chrono::duration<double> budget, Rows& rows) {
  std::vector<PairedRuns> pending;
  for (Row& row : rows) {
    if (!row.verdict) pending.emplace_back(row);
  }
  const double risk = table_risk / static_cast<double>(std::max<std::size_t>(pending.size(), 1));

  // Going round the rows spreads each one's pairs over time, so that a burst of noise hits few.
  const Clock::time_point start = Clock::now();
  do {
    for (PairedRuns& runs : pending) runs.add_pair(old_side, new_side, limit, risk);
    std::erase_if(pending, [](const PairedRuns& runs) { return !runs.undecided(); });
  } while (!pending.empty() && Clock::now() - start < budget);

  for (Row& row : rows) {
    if (!row.verdict) row.conclude(Verdict::inconclusive, "too noisy for the time allowed");
  }
}

}  // namespace lanelife::compare
