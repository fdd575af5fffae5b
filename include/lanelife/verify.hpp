// Checks kernels against the `scalar` reference, cell for cell, as docs/kernel-authors.md
// describes. Link lanelife::verify.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>
#include <lanelife/plugin.hpp>
#include <lanelife/rule.hpp>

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
  std::string output{};  ///< What the kernel printed, if it was isolated.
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

/// Work that may crash or hang. It calls `send` after each case.
using Job = std::function<void(const std::function<void(std::string_view bytes)>& send)>;

/// What became of a job.
struct Transcript {
  std::string sent{};    ///< All that it sent, in order.
  std::string ending{};  ///< Empty if it returned, or else such as "crashed with SIGSEGV".
  bool timed_out = false;
  std::string output{};  ///< What it printed.
};

/// Runs a job where it can do no harm, and ends it if it sends nothing for `patience`.
using Isolation = std::function<Transcript(const Job& job, std::chrono::milliseconds patience)>;

struct Options {
  std::uint64_t seed = 0;        ///< The cases depend on the seed, the share and the build alone.
  double share = 1;              ///< Of the cases to run: over 0, and up to 1.
  std::optional<Case> replay{};  ///< Runs this case as it is, and no other.
  /// Without one, kernels run in this process, which a crash or a touched guard page ends.
  Isolation isolation{};
  std::chrono::milliseconds timeout{10'000};  ///< For one isolated case.
};

/// A result for each of these names from kernels(). Throws for an unknown one.
std::vector<Result> check_kernels(const std::vector<std::string>& names,
                                  const Options& options = {});

Result check_plugin(const Plugin& plugin, const Options& options = {});

}  // namespace lanelife::verify
