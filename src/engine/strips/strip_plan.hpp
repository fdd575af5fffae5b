// How a board is cut up for the strip layout (kernels/layouts/strip_sweep.hpp), from large to
// small:
//
//   slab    the rows that are converted together: the whole board, if memory allows
//   tile    one thread's share of a slab, in which each lane has a segment of the rows
//   block   the rows of a tile that go through a pass of several generations together. Where
//           whole rows would not stay in the L2 cache, a block is some of their columns.
//
// The layout knows only the torus. Dead edges are a torus with one more row and column, which are
// cleared after every generation.
#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/bounds.hpp>

#include "engine/policy.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::engine {

struct StripPlan {
  Size board;
  Size torus;
  kernel::StripShape shape;
  std::int64_t lanes;
  std::int64_t pitch;  ///< Words in a row of a tile.

  std::int64_t slab_rows;  ///< Of the board.
  /// The halo above and below a slab, and so its most generations. 0 for a whole board, which
  /// wraps.
  std::int64_t slab_halo;
  int tiles;
  std::int64_t tile_rows;   ///< Even.
  std::int64_t block_rows;  ///< Even.
  std::int64_t pass_generations;
  std::int64_t block_columns;
  /// The generations between two fills of the halo columns: 1 for whole rows, or else a pass.
  std::int64_t column_generations;

  std::int64_t staging_words;  ///< For a row of each lane, on its way in or out.
  std::int64_t tile_words;     ///< A tile's staging, its rows and their halo.
  std::int64_t total_words;    ///< Every tile, then the rows that are saved for later slabs.

  [[nodiscard]] bool dead_edges() const { return torus != board; }
  [[nodiscard]] std::uint64_t most_generations() const {
    return slab_halo == 0 ? max_coordinate : slab_halo;
  }
  /// Whether the whole torus is one column of one tile.
  [[nodiscard]] bool narrow() const {
    return shape.columns == 1 && tiles == 1 && slab_halo == 0 && !dead_edges();
  }
};

/// Nothing if the strip layout does not support the board, or needs more than `bytes`.
std::optional<StripPlan> plan_strips(const Bounds& board, std::int64_t lanes,
                                     const LayoutPolicy& policy, int threads, std::uint64_t bytes);

}  // namespace lanelife::engine
