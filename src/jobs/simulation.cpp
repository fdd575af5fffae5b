#include "jobs/simulation.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include <lanelife/kernels.hpp>
#include <lanelife/settle.hpp>

#include "analysis/objects/identify.hpp"
#include "board/storage.hpp"
#include "engine/internals.hpp"
#include "io/losses.hpp"
#include "io/stream/text.hpp"
#include "render/picture_files.hpp"
#include "rule/bounds.hpp"
#include "runtime/memory.hpp"
#include "system/files.hpp"

namespace lanelife::jobs {
namespace {

using runtime::cause_of;
using runtime::is_out_of_memory;

/// What a save may take beyond the memory limit.
constexpr std::uint64_t bytes_for_saving = 4 << 20;

/// "a.pbm.rle", or else "a.pbm.2.rle" and so on.
std::filesystem::path unused_rle_beside(const std::filesystem::path& path) {
  std::filesystem::path name = std::filesystem::path(path) += ".rle";
  for (int number = 2; exists(symlink_status(name)); ++number) {
    name = std::filesystem::path(path) += "." + std::to_string(number) + ".rle";
  }
  return name;
}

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
    if (sampling || !is_out_of_memory(error)) throw;
    return std::current_exception();
  }
  return nullptr;
}

/// With the rule after it as in Catagolue's addresses, unless that is Life: "xq4_153/b36s23".
void save_apgcode(const std::filesystem::path& path, const io::Pattern& pattern,
                  std::uint64_t max_memory) {
  std::string line = objects::apgcode_of(Universe(pattern.cells, {.rule = pattern.rule,
                                                                  .bounds = pattern.bounds,
                                                                  .generation = pattern.generation,
                                                                  .max_memory = max_memory}));
  if (pattern.rule != Rule()) {
    std::string rule = to_string(pattern.rule);
    if (!rule.starts_with("MAP")) {
      std::erase(rule, '/');
      std::ranges::transform(rule, rule.begin(), io::to_lower);
    }
    line += "/" + rule;
  }
  system::OutputFile file(path);
  file.write(line + "\n");
  file.commit();
}

}  // namespace

void save_pattern(const Destination& destination, const io::Pattern& pattern,
                  const io::WriteOptions& options) {
  if (destination.is_apgcode) return save_apgcode(destination.path, pattern, options.max_memory);
  if (!destination.scale)
    return io::save(destination.path, pattern, destination.file_format(), options);
  const Box window = destination.window
                         ? *destination.window
                         : window_around(pattern.bounds, pattern.cells.bounding_box());
  render::save_png(destination.path, {window, *destination.scale}, pattern.cells);
}

Simulation::Simulation(const Source& source, EngineOptions settings,
                       std::optional<Destination> destination)
    : settings_(std::move(settings)),
      destination_(std::move(destination)),
      on_warning_(source.reading.on_warning),
      universe_(start(source)) {
  if (!destination_ || !destination_->scale) return;
  // Throws now, and not after the run, if the bounds alone are too large for the picture.
  const render::Picture trial(destination_->window.value_or(window_around(bounds(), {})),
                              *destination_->scale);
}

Simulation::Simulation(io::Pattern pattern, EngineOptions settings)
    : settings_(std::move(settings)), pattern_(std::move(pattern)), universe_(take_cells()) {}

Universe Simulation::start(const Source& source) {
  // Asked first, so that a bad LANELIFE_KERNEL is found before a large input is read.
  if (settings_.kernel.empty()) settings_.kernel = default_kernel();
  // An empty board touches no memory, so one that is over the limit is refused before the filling.
  if (!source.file) {
    pattern_ = empty_pattern(source);
    const bool skip_idle = std::exchange(settings_.skip_idle, false);
    take_cells();
    settings_.skip_idle = skip_idle;
  }
  pattern_ = read_pattern(source);
  // A few runs in huge bounds are counted at once here. On the universe's board it takes a scan.
  if (pattern_.bounds.finite() && !pattern_.cells.view(pattern_.bounds.box())) {
    start_population_ = pattern_.cells.population();
  }
  return take_cells();
}

Universe Simulation::take_cells() {
  return Universe(std::exchange(pattern_.cells, {}), {.rule = pattern_.rule,
                                                      .bounds = pattern_.bounds,
                                                      .generation = pattern_.generation,
                                                      .kernel = settings_.kernel,
                                                      .threads = settings_.threads,
                                                      .max_memory = settings_.max_memory,
                                                      .skip_idle = settings_.skip_idle});
}

std::uint64_t Simulation::population() const {
  const bool known = start_population_ && generation() == pattern_.generation;
  return known ? *start_population_ : universe_.population();
}

CellSet Simulation::borrow_cells() { return engine::Internals::borrow_cells(universe_); }

void Simulation::expect(std::uint64_t generations) {
  engine::Internals::expect(universe_, generations);
}

io::Pattern Simulation::current_pattern() {
  io::Pattern pattern = pattern_;
  pattern.generation = generation();
  pattern.cells = borrow_cells();
  return pattern;
}

Simulation Simulation::copy() {
  EngineOptions settings = settings_;
  settings.max_memory = engine::Internals::spare_memory(universe_);
  return {current_pattern(), settings};
}

void Simulation::warn_of_losses(bool will_advance) {
  if (!destination_ || destination_->is_apgcode || !on_warning_) return;
  io::Pattern pattern = current_pattern();
  if (will_advance) pattern.generation = std::max<std::uint64_t>(pattern.generation, 1);
  early_warning_ = io::loss_warning(pattern, destination_->file_format()).value_or("");
  if (!early_warning_.empty()) on_warning_(early_warning_);
}

void Simulation::save_checkpoint() { write({}); }  // The last save gives the warnings, once.

void Simulation::save() {
  write([this](const std::string& warning) {
    if (on_warning_ && warning != early_warning_) on_warning_(warning);
  });
}

std::string Simulation::save_unfinished(std::string_view cause) {
  if (!destination_) return stop_message(cause, generation(), {});
  try {
    save();
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("{}; {}", cause, cause_of(error)));
  }
  return stop_message(cause, generation(), destination_->path);
}

void Simulation::write(const io::WarningHandler& on_warning) {
  if (!destination_) return;
  const std::filesystem::path& path = destination_->path;
  // Only these two take much memory. For the rest, the limit bounds the size of the file.
  const std::uint64_t spare = engine::Internals::spare_memory(universe_);
  const std::uint64_t limit = runtime::memory_limit(settings_.max_memory);
  const std::uint64_t max_memory =
      destination_->is_apgcode || destination_->file_format() == io::Format::macrocell
          ? std::min(limit, std::max(spare, bytes_for_saving))
          : limit;
  const io::Pattern pattern = current_pattern();
  try {
    save_pattern(*destination_, pattern, {.max_memory = max_memory, .on_warning = on_warning});
  } catch (const std::exception& error) {
    // Scattered cells can be too much for an image, and few patterns have an apgcode. RLE takes
    // any.
    const auto* ours = dynamic_cast<const Error*>(&error);
    const bool too_wide = ours != nullptr && ours->code() == ErrorCode::invalid_argument;
    if (!is_out_of_memory(error) && !too_wide) throw;
    const std::filesystem::path fallback =
        unused_rle_beside(path.has_extension() ? path : "lanelife-output");
    io::save(fallback, pattern);
    throw Error(too_wide ? ErrorCode::invalid_argument : ErrorCode::memory_limit,
                fmt::format("cannot write {}: {}; saved generation {} to {} instead", path.string(),
                            cause_of(error), generation(), fallback.string()));
  }
}

std::optional<Cycle> settle_and_rescue(Simulation& simulation, std::uint64_t max_steps,
                                       const std::function<bool()>& stop_requested) {
  std::uint64_t furthest = 0;
  try {
    return settle(simulation.universe(), {max_steps, [&](std::uint64_t generation) {
                                            furthest = std::max(furthest, generation);
                                            return !stop_requested();
                                          }});
  } catch (const std::exception& error) {
    // A search on boards fails as it starts, with nothing to save.
    if (!is_out_of_memory(error) || (furthest == 0 && simulation.bounds().finite())) throw;
    // The search's cells are gone, but one universe needs less memory than the search did.
    const std::uint64_t start = simulation.generation();
    LongRun again(simulation, {.steps = std::min(max_steps, UINT64_MAX - start)},
                  {.stop_requested = [&] {
                    return stop_requested() || simulation.generation() - start > furthest;
                  }});
    try {
      again.run();
    } catch (const std::exception& second) {
      if (!is_out_of_memory(second)) throw;
    }
    if (again.done() == 0) throw;
    throw std::runtime_error(simulation.save_unfinished(cause_of(error)));
  }
}

Animation animate(Simulation& simulation, const AnimationPlan& plan,
                  const std::function<RunHooks()>& start_run) {
  constexpr std::uint64_t most_default_intervals = 500;
  RunPlan frames = plan.run;
  if (!frames.every) {
    frames.every = (std::max<std::uint64_t>(frames.steps, 1) - 1) / most_default_intervals + 1;
  }

  Animation animation;
  Box window = plan.window.value_or(simulation.bounds().box());
  if (!plan.window && !simulation.bounds().finite()) {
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
      // A copy of a small window saves going through the whole world.
      const bool copies = plan.window && board_bytes(window.size()) <= bytes_for_saving;
      add_frame(copies ? CellSet(simulation.universe().cells(window), window.corner())
                       : simulation.borrow_cells());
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
