// How a board is cut up for the strip layout (kernels/strip_sweep.hpp), from large to small:
//
//   slab    the rows that are converted together: the whole board, if memory allows
//   tile    one thread's share of a slab, in which each lane has a run of rows
//   band    the rows of a tile that go through a pass of several generations together
//   block   the columns of a band that do so, where a whole band would not stay in the cache
//
// The layout knows only the torus. Dead edges are a torus with one more row and column, which are
// cleared after every generation.
#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/geometry.hpp>

#include "engine/workshop.hpp"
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
  std::int64_t tile_rows;  ///< Even.
  std::int64_t band_rows;  ///< Even.
  std::int64_t band_generations;
  std::int64_t block_columns;
  std::int64_t block_generations;

  std::int64_t staging_words;  ///< For a row of each lane, on its way in or out.
  std::int64_t tile_words;     ///< A tile's staging, its rows and their halo.
  std::int64_t total_words;    ///< Every tile, then the rows that are saved for later slabs.

  [[nodiscard]] bool dead_edges() const { return torus != board; }
  [[nodiscard]] bool narrow() const {
    return shape.columns == 1 && tiles == 1 && slab_halo == 0 && !dead_edges();
  }
};

/// Nothing if the strip layout does not suit the board or does not fit the memory limit.
std::optional<StripPlan> plan_strips(const Workshop& workshop, Size board);

}  // namespace lanelife::engine
