#pragma once

#include <cstdint>

#include <lanelife/board.hpp>

#include "engine/workshop.hpp"

namespace lanelife::engine {

/// Steps in the public layout, one generation for each pass over the board.
void step_by_rows(Workshop& workshop, BoardView board, std::uint64_t generations);

std::uint64_t row_working_bytes(const Workshop& workshop, Size board);

}  // namespace lanelife::engine
