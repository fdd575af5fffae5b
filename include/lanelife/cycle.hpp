#pragma once

#include <cstdint>

#include <lanelife/export.h>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// How a run ends: generation `transient + period` is the first to equal an earlier one, which is
/// generation `transient`. A still life has the cycle {0, 1}.
struct Cycle {
  std::uint64_t transient = 0;
  std::uint64_t period = 0;

  friend bool operator==(const Cycle&, const Cycle&) = default;
};

/// A cycle is reported if and only if its transient + period is at most a limit, by default this.
inline constexpr std::uint64_t default_max_steps = 1'000'000;

}  // namespace lanelife
LANELIFE_END_EXPORTS
