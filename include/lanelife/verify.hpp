// Checks kernels against the `scalar` reference, cell for cell, as docs/checker.md
// describes. Link lanelife::verify. Kernels run in this process, which a crash or a touched guard
// page ends; `lanelife check` runs them apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lanelife/export.h>
#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>
#include <lanelife/plugin.hpp>
#include <lanelife/rule.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife::verify {

/// One call to a kernel.
struct Case {
  Board input;
  Rule rule{};
  Edges edges{};
  std::uint64_t generations = 1;
  /// How the board lies in memory and how the engine is set, such as "threads=3 padding=1".
  /// Empty for the plainest call.
  std::string setup{};
};

struct Failure {
  Case example;
  /// The example has been shrunk, and fails by itself. If not, it failed only after the cases
  /// before it, or by chance.
  bool repeatable = false;
  std::string cause;  ///< One line.
  Board expected;
  std::optional<Board> actual{};  ///< Absent if the kernel did not return.
  std::optional<Point> first_wrong_cell{};
  std::string output{};  ///< What the kernel printed, if it ran in a process of its own.
};

enum class Verdict { passed, failed, skipped };

struct Result {
  std::string name;
  Verdict verdict = Verdict::skipped;
  std::uint64_t cases = 0;  ///< Those that ran. A kernel is dropped at its first failure.
  double seconds = 0;
  std::string skip_reason{};
  std::optional<Failure> failure{};
};

struct Options {
  std::uint64_t seed = 0;        ///< The cases depend on the seed, the share and the build alone.
  double share = 1;              ///< Of the cases to run: over 0, and up to 1.
  std::optional<Case> replay{};  ///< Runs this case as it is, and no other.
};

/// A result for each of these names from kernels(). Throws for an unknown one.
std::vector<Result> check_kernels(const std::vector<std::string>& names,
                                  const Options& options = {});

Result check_plugin(const Plugin& plugin, const Options& options = {});

}  // namespace lanelife::verify
LANELIFE_END_EXPORTS
