#pragma once

#include <cstdint>

#include <lanelife/board.hpp>

#include "engine/workshop.hpp"

namespace lanelife::engine {

/// Steps with a reference, in rows or in strips, and skips nothing.
void step_every_cell(Workshop& workshop, BoardView board, std::uint64_t generations);

/// The working memory without which a board cannot be stepped at all.
std::uint64_t least_working_bytes(const Workshop& workshop, Size board);

}  // namespace lanelife::engine
