// The suite as Google Benchmark's benchmarks.
#pragma once

#include <vector>

#include "bench/workload.hpp"

namespace lanelife::bench {

/// Measures the machine and the workloads, as far as Google Benchmark's flags select them. Prints
/// our tables, or else leaves the format to those flags. The batches go with the races. Returns the
/// exit status.
int run_benchmarks(const std::vector<Workload>& workloads, bool with_races, bool print_tables);

}  // namespace lanelife::bench
