// Runs the suite under Google Benchmark, which filters, repeats and saves the measurements.
#pragma once

#include <vector>

#include "bench/workloads/suite.hpp"
#include "tools/common/command.hpp"

namespace lanelife::bench {

/// Google Benchmark's share of the command line.
struct BenchmarkFlags {
  std::vector<char*> rest;  ///< The program's name, and the arguments that it does not know.
  bool names_format;        ///< The user chose an output format, in place of our tables.
};

/// Lets Google Benchmark take its flags. On --help it calls `print_help`, and exits.
BenchmarkFlags take_benchmark_flags(int argc, char** argv, void (*print_help)());
void print_benchmark_flags();

/// Measures the machine and the workloads, as far as those flags select them.
cli::ExitStatus run_benchmarks(const SuiteOptions& options, bool print_tables);

}  // namespace lanelife::bench
