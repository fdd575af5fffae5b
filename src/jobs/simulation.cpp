#include "jobs/simulation.hpp"

#include <utility>

#include <fmt/core.h>

#include <lanelife/kernels.hpp>

#include "render/picture_files.hpp"

namespace lanelife::jobs {
namespace {

/// "a.pbm.rle", or else "a.pbm.2.rle" and so on.
std::filesystem::path unused_rle_beside(const std::filesystem::path& path) {
  std::filesystem::path name = path.string() + ".rle";
  for (int number = 2; std::filesystem::exists(name); ++number) {
    name = path.string() + "." + std::to_string(number) + ".rle";
  }
  return name;
}

}  // namespace

void save_pattern(const Destination& destination, const io::Pattern& pattern,
                  const io::WriteOptions& options) {
  if (!destination.scale) return io::save(destination.path, pattern, options);
  const Box window = render::window_around(pattern.bounds, pattern.cells.bounding_box());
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
  const render::Picture trial(render::window_around(bounds(), {}), *destination_->scale);
}

Simulation::Simulation(io::Pattern pattern, EngineOptions settings)
    : settings_(std::move(settings)), pattern_(std::move(pattern)), universe_(take_cells()) {}

Universe Simulation::start(const Source& source) {
  // Asked first, so that a bad LANELIFE_KERNEL is found before a large input is read.
  if (settings_.kernel.empty()) settings_.kernel = default_kernel();
  // An empty world touches no memory, so one that is over the limit is refused before the filling.
  if (!source.file) {
    pattern_ = empty_pattern(source);
    take_cells();
  }
  pattern_ = read_pattern(source);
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

Simulation Simulation::copy() const {
  return {{.cells = universe_.cells(),
           .rule = pattern_.rule,
           .bounds = pattern_.bounds,
           .generation = generation()},
          settings_};
}

void Simulation::save() && {
  if (!destination_) return;
  pattern_.generation = generation();
  pattern_.cells = std::move(universe_).cells();
  write(on_warning_);
}

void Simulation::save_checkpoint() {
  // A board is lent to the file, since a copy of it might not fit.
  const bool lend = pattern_.bounds.finite();
  pattern_.generation = generation();
  pattern_.cells = lend ? std::move(universe_).cells() : universe_.cells();
  write({});  // The last save gives the warnings, once.
  if (lend) universe_ = take_cells();
  pattern_.cells = {};
}

std::string Simulation::save_unfinished(const std::string& cause) && {
  const std::uint64_t reached = generation();
  if (!destination_) return fmt::format("{}; stopped at generation {}", cause, reached);
  const std::string path = destination_->path;
  try {
    std::move(*this).save();
  } catch (const Error& error) {
    throw Error(error.code(), cause + "; " + error.what());
  }
  return fmt::format("{}; saved generation {} to {}", cause, reached, path);
}

void Simulation::write(const io::WarningHandler& on_warning) const {
  const auto& [path, scale] = *destination_;
  try {
    save_pattern(*destination_, pattern_,
                 {.max_memory = settings_.max_memory, .on_warning = on_warning});
  } catch (const Error& error) {
    // Scattered cells can be too much for an image, but RLE needs no memory.
    const bool too_wide = scale && error.code() == ErrorCode::invalid_argument;
    if (error.code() != ErrorCode::memory_limit && !too_wide) throw;
    const std::filesystem::path fallback = unused_rle_beside(path);
    io::save(fallback, pattern_);
    throw Error(error.code(), "cannot write " + path.string() + ": " + error.what() +
                                  "; saved to " + fallback.string() + " instead");
  }
}

}  // namespace lanelife::jobs
