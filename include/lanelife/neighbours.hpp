#pragma once

#include <cstdint>
#include <vector>

#include <lanelife/export.h>
#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// How many of each cell's eight neighbours are alive: a byte per cell, in reading order.
std::vector<std::uint8_t> neighbour_counts(ConstBoardView board, const Edges& edges = {});

}  // namespace lanelife
LANELIFE_END_EXPORTS
