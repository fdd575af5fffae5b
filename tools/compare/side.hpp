// A build is driven only through its command line, so any two releases can be compared.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "tools/compare/plan.hpp"
#include "tools/compare/workload.hpp"
#include "tools/compare/workspace.hpp"

namespace lanelife::compare {

/// A side did not get through a workload. The other workloads go on.
struct RunFailure : std::runtime_error {
  RunFailure(Verdict found, const std::string& cause) : runtime_error(cause), verdict(found) {}
  Verdict verdict;
};

struct Side {
  std::string label;           ///< "OLD" or "NEW".
  std::filesystem::path file;  ///< The program or the plugin.
  Words command;               ///< Takes the arguments of `lanelife`.
  const Workspace& workspace;
  Words run_flags{};  ///< For every run.

  /// So that the kernels alone are measured. A build that has no such flag gets none.
  void turn_skipping_off();

  /// `wrapper` is a program to run under, such as valgrind, which may allow fewer kernels.
  [[nodiscard]] Kernels kernels(const Words& wrapper = {}) const;
  /// The time of the stepping alone. Throws RunFailure.
  [[nodiscard]] double seconds(const Workload& workload) const;
  /// A hash of the final board. Throws RunFailure.
  [[nodiscard]] std::string result(const Workload& workload) const;
  /// Returns the standard output. Throws RunFailure.
  std::string run(const Workload& workload, const Words& wrapper = {},
                  const Words& options = {}) const;
};

/// Throws RunFailure unless they are equal: a wrong answer must not pass for being quick.
void require_same_results(const std::string& old_result, const std::string& new_result);

}  // namespace lanelife::compare
