// The way from a pattern to a universe, and from there to a file.
#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <lanelife/cycle.hpp>
#include <lanelife/universe.hpp>

#include "jobs/long_run.hpp"
#include "jobs/source.hpp"
#include "render/picture.hpp"

namespace lanelife::jobs {

struct Destination {
  std::filesystem::path path;
  std::optional<render::Scale> scale{};  ///< Makes it a PNG picture, and not a pattern file.
  std::optional<Box> window{};           ///< Of a picture. By default it holds the whole pattern.
  std::optional<io::Format> format{};    ///< For a stream, whose path has no extension.
  /// The code of an object. It is no io::Format, since finding it takes the engine.
  bool is_apgcode = false;

  [[nodiscard]] io::Format file_format() const { return format ? *format : io::format_for(path); }
};

void save_pattern(const Destination& destination, const io::Pattern& pattern,
                  const io::WriteOptions& options);

/// A universe, with the name and comments of its pattern and the file that it is to be saved to.
class Simulation final : public Steppable {
 public:
  /// The rule and edges of `settings` are ignored. The source's handler hears all warnings.
  Simulation(const Source& source, EngineOptions settings, std::optional<Destination> destination);

  /// To step or read, but not to edit.
  [[nodiscard]] Universe& universe() { return universe_; }
  /// With no copy. Valid until the universe changes.
  [[nodiscard]] CellSet borrow_cells();
  /// To step apart from this one, in the memory that this one leaves. It has no destination.
  [[nodiscard]] Simulation copy();

  [[nodiscard]] std::uint64_t generation() const override { return universe_.generation(); }
  [[nodiscard]] std::uint64_t population() const override;
  [[nodiscard]] const Bounds& bounds() const override { return universe_.bounds(); }
  void expect(std::uint64_t generations) override;
  std::uint64_t step(std::uint64_t generations, const StepOptions& options) override {
    return universe_.step(generations, options);
  }
  void save_checkpoint() override;

  /// Warns, before a run, of what the destination's format will not hold. A save that would give
  /// the same warning is then silent.
  void warn_of_losses(bool will_advance);

  /// Saves to the destination, if there is one. Cells that are too much for its format go to an
  /// RLE file beside it, and the error that is then thrown names that file.
  void save();
  /// The same after an early stop. Returns the stop_message(), and what it throws starts with the
  /// cause too.
  [[nodiscard]] std::string save_unfinished(std::string_view cause);

 private:
  Simulation(io::Pattern pattern, EngineOptions settings);

  Universe start(const Source& source);
  Universe take_cells();
  /// The pattern as it is now, with borrowed cells.
  io::Pattern current_pattern();
  void write(const io::WarningHandler& on_warning);

  EngineOptions settings_;
  std::optional<Destination> destination_;
  io::WarningHandler on_warning_;
  io::Pattern pattern_;  // Its cells are in the universe.
  std::optional<std::uint64_t> start_population_;
  Universe universe_;
  std::string early_warning_;
};

/// Like settle(). If memory runs out, it steps to about where the search was, saves that, and
/// throws the stop_message().
std::optional<Cycle> settle_and_rescue(Simulation& simulation, std::uint64_t max_steps,
                                       const std::function<bool()>& stop_requested);

struct AnimationPlan {
  std::filesystem::path path;
  RunPlan run;  ///< A frame for each sample. By default there are at most 501.
  std::optional<render::Scale> scale;
  std::chrono::milliseconds delay;  ///< Of each frame.
  std::optional<Box> window{};
};

struct Animation {
  bool complete = false;
  std::uint64_t frames = 0;           ///< With none, no file was written.
  std::uint64_t last_generation = 0;  ///< Of the last frame.
  LongRun::Seconds stepping{};
  std::exception_ptr failure{};  ///< If it was memory that ran out.
};

/// A run that is saved as an animated GIF.
/// Unless the plan has a window, one that holds every frame is chosen. Where a side is endless,
/// finding it takes a first run on a copy.
/// `start_run` gives the hooks for each run. A stop, or running out of memory, leaves a whole GIF
/// of the frames so far.
Animation animate(Simulation& simulation, const AnimationPlan& plan,
                  const std::function<RunHooks()>& start_run);

}  // namespace lanelife::jobs
