#pragma once

#include <lanelife/board.hpp>

#include "engine/workshop.hpp"

namespace lanelife::engine {

/// Estimated shares of a board's patches. They guide the choice of layout, never a result.
struct Survey {
  double occupied;
  double awake;
};

/// Steps a few dozen samples by two generations. It stops early if the first are all awake.
Survey survey(const Workshop& workshop, ConstBoardView board);

}  // namespace lanelife::engine
