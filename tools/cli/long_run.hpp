// What keeps the work of a long run: checkpoints, and saving when it is cut short.
#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>

#include "tools/cli/world.hpp"
#include "tools/common/progress_line.hpp"

namespace lanelife::cli {

struct LongRunOptions {
  std::uint64_t steps = 0;
  std::optional<std::filesystem::path> output{};
  std::optional<double> checkpoint_seconds{};  ///< Needs an output.
  bool prints_rows = false;                    ///< To standard output, as it goes.
};

/// Steps a world with a progress line and checkpoints, until it is done or interrupted.
class LongRun {
 public:
  LongRun(World& world, const LongRunOptions& options);
  LongRun(const LongRun&) = delete;
  LongRun& operator=(const LongRun&) = delete;
  ~LongRun() = default;

  /// Advances by `most`, or by what is left. An interrupt stops it sooner.
  void advance(std::uint64_t most);

  [[nodiscard]] std::uint64_t left() const;
  /// Without the checkpoints.
  [[nodiscard]] std::chrono::duration<double> stepping() const { return stepping_; }

  /// Saves what was reached before `error`, if anything was, and returns the error's line.
  [[nodiscard]] std::string rescue(const std::exception& error) &&;

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool checkpoint_is_due() const;

  World& world_;
  LongRunOptions options_;
  std::uint64_t first_generation_;
  std::optional<ProgressLine> progress_;
  StepOptions watching_;
  std::chrono::duration<double> stepping_{};
  Clock::time_point saved_at_ = Clock::now();
  bool saving_ = false;  // Stays set if a checkpoint fails.
};

/// Saves a world that was stopped early, if there is an output, and returns a line such as
/// "CAUSE; saved generation 700 to a.rle". What it throws starts with the cause too.
std::string save_unfinished(World&& world, const std::optional<std::filesystem::path>& output,
                            const std::string& cause);

}  // namespace lanelife::cli
