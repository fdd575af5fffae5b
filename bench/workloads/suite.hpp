// The lists of what is timed, and the implementations that are.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/plugin.hpp>

#include "bench/measure/workload.hpp"
#include "tools/common/process.hpp"

namespace lanelife::bench {

struct SuiteOptions {
  const verify::Plugin* plugin = nullptr;  ///< Then only it and the default kernel are timed.
  bool full = false;                       ///< Every kernel gets the boards that the default does.
  int cores = 1;

  /// For the tables that only the default kernel gets, unless `full`.
  [[nodiscard]] std::vector<std::string> main_kernels() const;
};

std::vector<Workload> suite(const SuiteOptions& options);

/// The time of a whole command that prints `answer`, or nothing if the program is not installed.
std::optional<double> command_seconds(const process::TemporaryFolder& folder,
                                      const std::vector<std::string>& words,
                                      const std::string& answer);
/// The same, for the `lanelife` beside this program. Throws Skipped if there is none.
double lanelife_seconds(const process::TemporaryFolder& folder, std::vector<std::string> arguments,
                        const std::string& answer);

Implementation kernel_implementation(std::string_view name);
Implementation plugin_implementation(const verify::Plugin& plugin);
/// Golly's QuickLife, through the program bgolly.
Implementation golly_implementation();

/// The headline figures, whose runs all take turns.
std::vector<Benchmark> summary_suite(const SuiteOptions& options);
/// Two ways to the same result, in alternate runs: skipping against none, lanelife against Golly,
/// settling against stepping, and batches against single boards or the gate limit.
std::vector<Benchmark> paired_suite(const SuiteOptions& options);
/// Rate against length of call, and what a caller does between calls.
std::vector<Benchmark> calls_suite(const SuiteOptions& options);

}  // namespace lanelife::bench
