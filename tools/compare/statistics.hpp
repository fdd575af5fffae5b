// What paired ratios say about their median. Nothing is assumed about the shape of the noise, so a
// run that was preempted counts as one high or low ratio, however long it took.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "tools/common/median.hpp"

namespace lanelife::compare {

using cli::median;

struct Interval {
  double low;
  double high;
};

/// An interval for the true median of independent samples, or none while they are too few.
///
/// It is a confidence sequence: `risk` bounds the chance that it *ever* misses as samples are
/// added. So one may look after every sample, and stop on seeing an answer.
///
/// Each sample falls below the true median as a fair coin falls heads. After k heads in n tosses,
/// the odds of a coin of unknown bias against a fair one are
///
///     2^n / ((n + 1) * C(n, k))
///
/// For a fair coin these odds are a martingale that starts at 1, so by Ville's inequality they
/// reach 1 / risk with a chance of at most `risk`. That rules out each value with so few samples on
/// one side of it, and the samples are trimmed from both ends for as long as it does.
inline std::optional<Interval> median_interval(std::vector<double> samples, double risk) {
  std::ranges::sort(samples);
  const std::size_t n = samples.size();
  std::optional<Interval> interval;
  double log_odds = static_cast<double>(n) * std::log(2) - std::log(n + 1);
  for (std::size_t k = 0; 2 * k < n && log_odds >= -std::log(risk); ++k) {
    interval = {samples[k], samples[n - 1 - k]};
    log_odds -= std::log(n - k) - std::log(k + 1);
  }
  return interval;
}

enum class Decision { within_limit, over_limit, undecided };

inline Decision decide(const std::optional<Interval>& interval, double limit) {
  if (interval && interval->high <= limit) return Decision::within_limit;
  if (interval && interval->low > limit) return Decision::over_limit;
  return Decision::undecided;
}

}  // namespace lanelife::compare
