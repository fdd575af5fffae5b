// The row layout steps a board as it lies in the caller's memory, so it converts nothing, suits any
// edges, and crosses the whole board in every generation.
//
// Each thread takes a tile of whole rows. It copies a block of them at a time, with the cells
// beyond their ends (row_halo.hpp), into scratch that stays in the L1 cache. The kernel
// (kernels/layouts/row_sweep.hpp) writes the next generation from there straight back to the board.
#pragma once

#include <cstdint>

#include <lanelife/board.hpp>
#include <lanelife/bounds.hpp>

#include "engine/compiled_rule.hpp"
#include "engine/policy.hpp"
#include "runtime/thread_pool.hpp"

namespace lanelife::engine {

/// A tile's scratch holds:
///
///   row 0                        the row above the block
///   rows 1 .. block_rows + 1     the block and the row below it
///   row block_rows + 2           the row below the tile, as it was before the generation
///   tails                        a vector for each row of the block
struct RowPlan {
  Edges edges;
  std::int64_t words;         ///< In a row of the board.
  std::int64_t body_vectors;  ///< Those of a row that hold nothing but cells.
  std::int64_t pitch;         ///< Words in a row of scratch.
  std::int64_t block_rows;
  int tiles;
  std::int64_t tile_words;
  std::uint64_t total_words;  ///< Every tile, then the halo's columns.
};

RowPlan plan_rows(const Bounds& board, std::int64_t lanes, const LayoutPolicy& policy, int threads);

/// `scratch` has the plan's total_words.
void step_in_rows(const RowPlan& plan, const CompiledRule& rule, runtime::ThreadPool& pool,
                  kernel::Word* scratch, BoardView board, std::uint64_t generations);

}  // namespace lanelife::engine
