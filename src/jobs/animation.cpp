#include "jobs/animation.hpp"

#include <algorithm>

#include "render/picture_files.hpp"
#include "runtime/memory.hpp"

namespace lanelife::jobs {
namespace {

/// Returns the error if stepping runs out of memory. One from `sample` is thrown, since it may have
/// left half a frame.
std::exception_ptr run_within_memory(LongRun& run, const std::function<void()>& sample) {
  bool sampling = false;
  try {
    run.run([&] {
      sampling = true;
      sample();
      sampling = false;
    });
  } catch (const std::exception& error) {
    if (sampling || !runtime::is_out_of_memory(error)) throw;
    return std::current_exception();
  }
  return nullptr;
}

}  // namespace

Animation animate(Simulation& simulation, const AnimationPlan& plan,
                  const std::function<RunHooks()>& start_run) {
  constexpr std::uint64_t most_default_intervals = 500;
  RunPlan frames = plan.run;
  if (!frames.every) {
    frames.every = (std::max<std::uint64_t>(frames.steps, 1) - 1) / most_default_intervals + 1;
  }

  Animation animation;
  Box window = simulation.bounds().box();
  if (!simulation.bounds().finite()) {
    Simulation copy = simulation.copy();
    window = render::grown_window(copy.bounds(), {}, copy.universe().bounding_box());
    LongRun trial(copy, frames, start_run());
    animation.failure = run_within_memory(trial, [&] {
      window = render::grown_window(copy.bounds(), window, copy.universe().bounding_box());
      frames.steps = trial.done();
    });
    if (trial.left() > 0 && !animation.failure) return {};
  }

  const render::Scale scale = plan.scale.value_or(render::default_scale(window.size()));
  render::save_gif(plan.path, {window, scale}, plan.delay, [&](const render::AddFrame& add_frame) {
    LongRun run(simulation, frames, start_run());
    const std::exception_ptr failure = run_within_memory(run, [&] {
      add_frame(simulation.borrow_cells());
      animation.last_generation = simulation.generation();
      ++animation.frames;
    });
    if (failure) animation.failure = failure;
    animation.complete = run.left() == 0 && !animation.failure;
    animation.stepping = run.stepping();
  });
  return animation;
}

}  // namespace lanelife::jobs
