#pragma once

#include <functional>
#include <stdexcept>
#include <string_view>

#include <lanelife/board.hpp>
#include <lanelife/plugin.hpp>

#include "bench/workload.hpp"

namespace lanelife::bench {

/// Thrown for a workload that cannot be run here, which is nobody's fault.
struct Skipped : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A subject with the board of one workload. The check and the timing make the same calls.
class Stepper {
 public:
  using Fill = std::function<void(BoardView)>;

  virtual ~Stepper() = default;

  virtual void load(const Fill& fill) = 0;
  /// Makes the workload's calls, and returns the seconds that they took.
  virtual double run() = 0;
  [[nodiscard]] virtual ConstBoardView cells() = 0;
};

inline constexpr std::string_view plugin_name = "plugin";

Subject kernel_subject(std::string_view name);
Subject plugin_subject(const verify::Plugin& plugin);
/// Golly's QuickLife, through the program bgolly.
Subject golly_subject();

}  // namespace lanelife::bench
