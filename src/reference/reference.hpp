// Steppers plain enough to trust on sight. They share no logic with kernels/, which are checked
// against them. Each advances a board by one generation, under any rule and edges.
#pragma once

#include <cstdint>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>
#include <lanelife/rule.hpp>

namespace lanelife::reference {

using Step = void (*)(BoardView board, const Rule& rule, const Edges& edges);

/// Counts each cell's eight neighbours. For any rule but Life, it gives each a weight.
void step_scalar(BoardView board, const Rule& rule, const Edges& edges);
/// Sums nine rotated grids, as the array languages do. Likewise with weights.
void step_rotate(BoardView board, const Rule& rule, const Edges& edges);
/// Looks each neighbourhood up in a table of 512 results.
void step_table(BoardView board, const Rule& rule, const Edges& edges);

/// The most memory that any of them takes for a board of this size.
std::uint64_t working_bytes(Size size);

}  // namespace lanelife::reference
