#include "jobs/animation.hpp"

#include <algorithm>

#include "render/picture_files.hpp"

namespace lanelife::jobs {

Animation animate(Simulation& simulation, const AnimationPlan& plan,
                  const std::function<RunHooks()>& start_run) {
  constexpr std::uint64_t most_default_intervals = 500;
  RunPlan frames = plan.run;
  if (!frames.every) {
    frames.every = (std::max<std::uint64_t>(frames.steps, 1) - 1) / most_default_intervals + 1;
  }

  Box window = simulation.bounds().box();
  if (!simulation.bounds().finite()) {
    Simulation copy = simulation.copy();
    render::GrowingWindow growing(simulation.bounds());
    LongRun trial(copy, frames, start_run());
    trial.run([&] { window = growing.include(copy.universe().bounding_box()); });
    if (trial.left() > 0) return {};
  }

  const render::Scale scale = plan.scale.value_or(render::default_scale(window.size()));
  render::GifFile gif(plan.path, {window, scale}, plan.delay);
  Animation animation;
  LongRun run(simulation, frames, start_run());
  run.run([&] {
    gif.add_frame(simulation.universe().cells());
    animation.last_generation = simulation.generation();
    ++animation.frames;
  });
  gif.commit();
  animation.complete = run.left() == 0;
  animation.stepping = run.stepping();
  return animation;
}

}  // namespace lanelife::jobs
