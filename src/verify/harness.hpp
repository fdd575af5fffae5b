// How `lanelife check` runs kernels apart from itself, and on every core.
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
using Job = std::function<void(const std::function<void(std::string_view bytes)>& send)>;

/// What became of a job.
struct Transcript {
  std::string sent{};    ///< All that it sent, in order.
  std::string ending{};  ///< Empty if it returned, or else such as "crashed with SIGSEGV".
  bool timed_out = false;
  std::string output{};  ///< What it printed.
  std::chrono::duration<double> time{};
};

/// Runs each job where it can do no harm, and ends one that sends nothing for `patience`.
using Isolation = std::function<std::vector<Transcript>(std::span<const Job> jobs,
                                                        std::chrono::milliseconds patience)>;

struct Harness : Options {
  Isolation isolation{};                      ///< Without one, kernels run in this process.
  std::chrono::milliseconds timeout{10'000};  ///< For one isolated case.
  int threads = 1;                            ///< For the reference. None outlives its work.
};

std::vector<Result> check_kernels_in(const Harness& harness, const std::vector<std::string>& names);
Result check_plugin_in(const Harness& harness, const Plugin& plugin);

}  // namespace lanelife::verify
