// Workloads that time two ways to the same result, in alternate runs: skipping against none,
// lanelife against Golly, and settling against stepping.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/result.hpp"

namespace lanelife::bench {

struct PairedWorkload {
  std::string name;  ///< "effective/acorn/plane/generations:5206"
  /// Makes all of the runs. "best_seconds" is the time of the first way. Throws if a result is
  /// wrong.
  std::function<Figures()> run;
  std::string_view section = section::effective;
};

std::vector<PairedWorkload> paired_suite();

}  // namespace lanelife::bench
