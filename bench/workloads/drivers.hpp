// Runs a workload on each kind of implementation: the engine, a plugin and Golly.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/board.hpp>
#include <lanelife/plugin.hpp>

#include "bench/workloads/suite.hpp"
#include "tools/common/process.hpp"

namespace lanelife::bench {

/// Thrown for a workload that cannot run here. It is not a failure.
struct Skipped : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Holds the board of one workload, and has an implementation step it. The check of the result and
/// the timed runs both go through it, so that what is timed is what was checked.
class Driver {
 public:
  using Fill = std::function<void(BoardView)>;

  virtual ~Driver() = default;

  virtual void load(const Fill& fill) = 0;
  /// Makes the workload's calls, and returns the seconds that they took.
  virtual double run() = 0;
  [[nodiscard]] virtual ConstBoardView cells() = 0;
};

/// Runs a command, or gives nothing if its program is not installed.
std::optional<process::Outcome> run_if_installed(const process::TemporaryFolder& folder,
                                                 const std::vector<std::string>& command);

inline constexpr std::string_view plugin_name = "plugin";

Implementation kernel_implementation(std::string_view name);
Implementation plugin_implementation(const verify::Plugin& plugin);
/// Golly's QuickLife, through the program bgolly.
Implementation golly_implementation();

}  // namespace lanelife::bench
