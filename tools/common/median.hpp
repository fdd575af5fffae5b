#pragma once

#include <algorithm>
#include <vector>

namespace lanelife::cli {

/// There must be a sample.
inline double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
}

}  // namespace lanelife::cli
