#pragma once

#include <cstdint>

#include <lanelife/board.hpp>

#include "engine/workshop.hpp"

namespace lanelife::engine {

/// Engine::step, for callers that set up their own workshop to choose its tuning or its kernel.
std::uint64_t step(Workshop& workshop, BoardView board, std::uint64_t generations,
                   const StepOptions& options = {});

}  // namespace lanelife::engine
