#pragma once

#include <cstdint>

#include <lanelife/board.hpp>

#include "engine/workshop.hpp"

namespace lanelife::engine {

/// Engine::step, for callers that set up their own workshop to choose its tuning or its kernel.
void step(Workshop& workshop, BoardView board, std::uint64_t generations);

/// The working memory without which a board cannot be stepped at all.
std::uint64_t least_working_bytes(const Workshop& workshop, Size board);

}  // namespace lanelife::engine
