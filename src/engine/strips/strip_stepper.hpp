#pragma once

#include <cstdint>

#include <lanelife/board.hpp>

#include "engine/strips/strip_plan.hpp"
#include "engine/workshop.hpp"

namespace lanelife::engine {

/// Converts to the strip layout, steps there, and converts back.
void step_by_strips(Workshop& workshop, const StripPlan& plan, BoardView board,
                    std::uint64_t generations);

}  // namespace lanelife::engine
