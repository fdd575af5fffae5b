// How a board is cut up for the strip layout (kernels/layouts/strip_sweep.hpp), from large to
// small:
//
//   slab    the rows that are converted together: the whole board, if memory allows
//   tile    one thread's share of a slab, in which each lane has a segment of the rows
//   block   the rows of a tile that go through a pass of several generations together. Where
//           whole rows would not stay in the L2 cache, a block is some of their columns.
//
// The layout knows the torus, and rows with dead ends. A dead top and bottom are a torus with one
// more row, which is cleared after every generation. Where a pair of sides is shifted or twisted,
// the board gets a halo there, of rows or of a word on each side, and goes only as many generations
// as that is deep.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <lanelife/bounds.hpp>
#include <lanelife/rule.hpp>

#include "engine/policy.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::engine {

struct StripPlan {
  Size board;
  Edges edges;
  Size torus;  ///< With the dead row or the side words.
  kernel::StripShape shape;
  std::int64_t lanes;
  std::int64_t pitch;  ///< Words in a row of a tile.

  std::int64_t slab_rows;  ///< Of the board.
  /// The halo above and below a slab, and so its most generations. 0 for a whole board whose
  /// top and bottom simply wrap.
  std::int64_t slab_halo;
  int tiles;
  std::int64_t tile_rows;   ///< Even.
  std::int64_t block_rows;  ///< Even.
  std::int64_t pass_generations;
  bool has_whole_rows;  ///< Whether a block does.
  std::int64_t block_columns;

  /// The vectors that a tile may drift left before it is moved back.
  std::int64_t most_drift;

  std::int64_t spare_words;  ///< For a row on its way in or out.
  std::int64_t tile_words;   ///< A tile's spare row, room to drift, its rows and their halo.
  std::int64_t total_words;  ///< Every tile, then the halos that are saved.

  [[nodiscard]] bool dead_edges() const { return edges == Edges::dead(); }
  [[nodiscard]] bool has_side_words() const { return torus.width == board.width + 128; }
  [[nodiscard]] std::uint64_t most_generations() const {
    return std::min(slab_halo == 0 ? max_coordinate : slab_halo,
                    has_side_words() ? 64 : max_coordinate);
  }
};

/// A twisted halo is a mirror image, and stays one only if the rule cannot tell left from right.
bool strips_support(const Bounds& board, const Rule& rule, std::int64_t lanes);

/// For a board that strips support. Nothing if they need more than `bytes`.
std::optional<StripPlan> plan_strips(const Bounds& board, std::int64_t lanes,
                                     const LayoutPolicy& policy, int threads, std::uint64_t bytes);

}  // namespace lanelife::engine
