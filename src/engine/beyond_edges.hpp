// What the row and strip layouts need to know of edges, since their sweeps know only the torus and
// dead cells. All of it comes from Edges::cell_at.
#pragma once

#include <cstdint>
#include <span>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>

namespace lanelife::engine {

/// Whether what lies beyond a row's ends is anything but that row or dead cells.
inline bool ends_meet_other_rows(const Edges& edges) {
  return edges.kind() == Edges::Kind::cross_surface || edges.kind() == Edges::Kind::sphere ||
         edges.sides() == Edges::Sides::left_and_right;
}

/// Copies row `y`, which may lie just off the board. On a torus or a Klein bottle it may lie up to
/// a whole height off, where the board repeats, shifted or reversed.
void copy_row(ConstBoardView board, const Edges& edges, std::int64_t y, std::uint64_t* copy);

/// For a torus or a Klein bottle at least 64 wide. Writes two words for each row: the 64 cells
/// beyond its right end, and the 64 beyond its left.
void copy_side_words(ConstBoardView board, const Edges& edges, std::uint64_t* copy);

/// Where a row's ends meet other rows, a row sweep gets its first and last cells wrong. So the
/// cells around those two are copied beforehand, as a board six cells wide. That is stepped too,
/// and its columns 1 and 4 are written over the sweep's result.
///
///   bit   0    1   2     3          4      5
///   x    -1    0   1     last - 1   last   last + 1
struct EndColumns {
  std::int64_t top;
  std::int64_t rows;
  std::uint8_t* cells;  ///< For row `top`. There is one more before it, and one after the last.

  /// No row of the board may have advanced yet.
  void copy(ConstBoardView board, const Edges& edges) const;
  /// `stepped` has a word for each row from `first` on.
  static void write_back(std::span<const std::uint64_t> stepped, BoardView board,
                         std::int64_t first);
};

}  // namespace lanelife::engine
