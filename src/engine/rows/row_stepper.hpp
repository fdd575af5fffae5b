// The row layout steps a board as it lies in the caller's memory, so it converts nothing, suits any
// edges, and crosses the whole board in every generation.
//
// Each thread takes a tile of whole rows. The rows above and below it are copied
// (beyond_edges.hpp), and a sweep then overwrites the tile: kernels/layouts/long_rows.hpp for rows
// of at least a vector, and short_rows.hpp for the others. A plain board of short rows needs no
// copies, and goes through all its generations in one call of the sweep.
#pragma once

#include <cstdint>

#include <lanelife/board.hpp>
#include <lanelife/bounds.hpp>

#include "engine/compiled_rule.hpp"
#include "engine/policy.hpp"
#include "runtime/thread_pool.hpp"

namespace lanelife::engine {

/// A tile's scratch holds the row above it, the row below it, the sweep's own scratch, and its
/// EndColumns if the edges need them.
struct RowPlan {
  kernel::RowShape shape;
  kernel::RowShape end_columns_shape;
  Bounds board;
  int tiles;
  bool needs_copies;       ///< Unless the board is plain, one tile, and of short rows.
  bool is_dead;            ///< Of the edges.
  std::int64_t row_words;  ///< For a copy of a row.
  std::int64_t block_rows;
  std::int64_t set_aside_words;
  std::int64_t tile_words;
  std::uint64_t total_words;
};

RowPlan plan_rows(const Bounds& board, const kernel::Kernel& kernel, const LayoutPolicy& policy,
                  int threads);

/// For any plan. `scratch` has its total_words.
void step_in_rows(const RowPlan& plan, const CompiledRule& rule, runtime::ThreadPool& pool,
                  kernel::Word* scratch, BoardView board, std::uint64_t generations);

/// For a plan that needs no copies: steps `count` boards that are `pitch` words apart. Inline,
/// since a small board takes only some tens of nanoseconds.
inline void step_short_rows(const RowPlan& plan, const CompiledRule& rule, const BoardView& first,
                            std::ptrdiff_t generations, std::ptrdiff_t count = 1,
                            std::ptrdiff_t pitch = 0) {
  static constexpr kernel::LaneWords dead_row{};
  rule.short_rows(plan.shape, {.area = {first.data(), static_cast<std::ptrdiff_t>(first.stride()),
                                        first.height()},
                               .above = plan.is_dead ? dead_row : first.row(first.height() - 1),
                               .below = plan.is_dead ? dead_row : first.data(),
                               .generations = generations,
                               .areas = count,
                               .pitch = pitch,
                               .outer_pitch = plan.is_dead ? 0 : pitch});
}

}  // namespace lanelife::engine
