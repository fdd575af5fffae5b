// What paired ratios say about their median. Nothing is assumed about the shape of the noise, so a
// run that was preempted counts as one high or low ratio, however long it took.
#pragma once

#include <optional>
#include <vector>

namespace lanelife::compare {

struct Interval {
  double low;
  double high;
};

/// There must be a sample.
double median(std::vector<double> samples);

/// An interval for the true median of independent samples, or none while they are too few.
///
/// It is a confidence sequence: `risk` bounds the chance that it *ever* misses as samples are
/// added. So one may look after every sample, and stop on seeing an answer.
std::optional<Interval> median_interval(std::vector<double> samples, double risk);

enum class Decision { within_limit, over_limit, undecided };

Decision decide(const std::optional<Interval>& interval, double limit);

}  // namespace lanelife::compare
