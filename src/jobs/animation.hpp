// A run that is saved as an animated GIF.
#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <optional>

#include "jobs/simulation.hpp"

namespace lanelife::jobs {

struct AnimationPlan {
  std::filesystem::path path;
  RunPlan run;  ///< A frame for each sample. By default there are at most 501.
  std::optional<render::Scale> scale;
  std::chrono::milliseconds delay;  ///< Of each frame.
};

struct Animation {
  bool complete = false;
  std::uint64_t frames = 0;           ///< With none, no file was written.
  std::uint64_t last_generation = 0;  ///< Of the last frame.
  LongRun::Seconds stepping{};
  std::exception_ptr failure{};  ///< If it was memory that ran out.
};

/// One window holds every frame. Where a side is endless, finding it takes a first run on a copy.
/// `start_run` gives the hooks for each run. A stop, or running out of memory, leaves a whole GIF
/// of the frames so far.
Animation animate(Simulation& simulation, const AnimationPlan& plan,
                  const std::function<RunHooks()>& start_run);

}  // namespace lanelife::jobs
