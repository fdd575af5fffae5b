// The checker with what `lanelife check` adds to the public calls: kernels in child processes, a
// time limit, and threads for the reference.
#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/verify.hpp>

namespace lanelife::verify {

/// Work that may crash or hang. It calls `send` after each case.
using IsolatedWork = std::function<void(const std::function<void(std::string_view bytes)>& send)>;

/// What became of a piece of isolated work.
struct Transcript {
  std::string sent{};    ///< All that it sent, in order.
  std::string ending{};  ///< Empty if it returned, or else such as "crashed with SIGSEGV".
  bool timed_out = false;
  std::string output{};  ///< What it printed.
  std::chrono::duration<double> time{};
};

/// Runs each piece of work where it can do no harm, and ends one that sends nothing for `timeout`.
using Isolation = std::function<std::vector<Transcript>(std::span<const IsolatedWork> work,
                                                        std::chrono::milliseconds timeout)>;

/// A family of cases that is about to run on a kernel.
struct FamilyStart {
  std::size_t number;  ///< From 1.
  std::size_t families;
  std::size_t left_out = 0;  ///< To keep within the budget.
  double seconds = 0;        ///< Expected, if the kernel has been timed.
};

struct RunOptions : Options {
  Isolation isolation{};                      ///< Without one, kernels run in this process.
  std::chrono::milliseconds timeout{10'000};  ///< For one isolated case.
  int threads = 1;  ///< For the reference. They end before any work is isolated, so it may fork.
  /// Seconds for each family's long and large cases, and for shrinking. It applies to an isolated
  /// plugin, which is timed first.
  double budget = 10;
  std::function<void(const FamilyStart&)> on_family{};
  std::function<void()> on_hang{};  ///< Before the case is shrunk, which takes several timeouts.
};

std::vector<Result> check_kernels_with(const RunOptions& options,
                                       const std::vector<std::string>& names);
Result check_plugin_with(const RunOptions& options, const Plugin& plugin);

}  // namespace lanelife::verify
