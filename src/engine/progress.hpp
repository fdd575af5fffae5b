// A long call goes in stages, between which it can report and stop. They follow the clock, since a
// generation takes from nanoseconds to seconds.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include <lanelife/engine.hpp>

#include "engine/workshop.hpp"

namespace lanelife::engine {

inline constexpr std::chrono::milliseconds report_interval{100};
/// A stage may take this long where a shorter one would cost speed.
inline constexpr std::chrono::milliseconds longest_stage{750};

/// The generations of the next stage, given that `done` took `elapsed`. Stages shorter than
/// `efficient` spend a noticeable share of their time converting the board.
inline std::uint64_t next_stage(std::uint64_t done, std::chrono::duration<double> elapsed,
                                std::uint64_t efficient) {
  const double per_second = static_cast<double>(done) / std::max(elapsed.count(), 1e-9);
  const auto within = [&](std::chrono::duration<double> time, double most) {
    return std::min(per_second * time.count(), most);
  };
  const double stage = std::max(within(longest_stage, static_cast<double>(efficient)),
                                within(report_interval, 2 * static_cast<double>(done)));
  return static_cast<std::uint64_t>(std::clamp(stage, 1.0, 0x1p63));
}

/// Times one generation first, and remembers the pace of its world from call to call.
class Stages {
 public:
  explicit Stages(const Workshop& workshop)
      : efficient_(workshop.entry.kernel != nullptr ? 2 * workshop.tuning.slab_generations : 1) {}

  /// Calls `advance(n)` until `generations` are done or `on_progress` says stop, and returns how
  /// many were.
  std::uint64_t run(std::uint64_t generations, const StepOptions& options, const auto& advance) {
    if (!options.on_progress) {
      advance(generations);
      return generations;
    }

    using Clock = std::chrono::steady_clock;
    Clock::time_point last_report = Clock::now();
    stage_ = std::min(stage_, efficient_);  // An edit may have woken a world that took no time.
    std::uint64_t done = 0;
    while (done < generations) {
      const std::uint64_t stage = std::min(stage_, generations - done);
      const Clock::time_point start = Clock::now();
      advance(stage);
      done += stage;
      const Clock::time_point end = Clock::now();

      stage_ = next_stage(stage, end - start, efficient_);
      if (end - last_report < report_interval / 2 && done < generations) continue;
      if (!options.on_progress(done)) break;
      last_report = end;
    }
    return done;
  }

 private:
  std::uint64_t efficient_;
  std::uint64_t stage_ = 1;
};

}  // namespace lanelife::engine
