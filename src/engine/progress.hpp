#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include <lanelife/engine.hpp>

#include "engine/workshop.hpp"

namespace lanelife::engine {

inline constexpr std::chrono::milliseconds report_interval{100};

/// The fewest generations between two reports that leave a kernel most of its speed.
inline std::uint64_t least_stage(const Workshop& workshop) {
  return workshop.entry.kernel != nullptr ? workshop.tuning.slab_generations / 4 : 1;
}

/// Calls `advance(n)` until `generations` are done or `on_progress` says stop, and returns how many
/// were. The stages follow the clock, since a generation takes from nanoseconds to seconds.
std::uint64_t in_stages(std::uint64_t generations, std::uint64_t least, const StepOptions& options,
                        const auto& advance) {
  if (!options.on_progress) {
    advance(generations);
    return generations;
  }

  using Clock = std::chrono::steady_clock;
  Clock::time_point last_report = Clock::now();
  std::uint64_t done = 0;
  for (std::uint64_t stage = least; done < generations;) {
    stage = std::min(stage, generations - done);
    const Clock::time_point start = Clock::now();
    advance(stage);
    done += stage;
    const Clock::time_point end = Clock::now();

    if (end - start < report_interval / 2 && stage <= UINT64_MAX / 2) stage *= 2;
    if (end - start > report_interval * 2) stage = std::max(stage / 2, least);
    if (end - last_report < report_interval / 2 && done < generations) continue;
    if (!options.on_progress(done)) break;
    last_report = end;
  }
  return done;
}

}  // namespace lanelife::engine
