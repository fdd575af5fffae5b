// Where edges meet the row kernel: a row is copied out with the cell beyond each of its ends.
//
//   copy[-1]        copy[0] ...        copy[words - 1]
//   |........... W | x = 0 ...        ... x = width - 1  E ........|
//
// E falls in copy[words] if the width is a multiple of 64. The other bits around are not read.
#pragma once

#include <cstdint>
#include <cstring>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>

#include "board/bits.hpp"

namespace lanelife::engine {

/// `y` may be one row off the board.
inline void copy_row_with_halo(ConstBoardView board, const Edges& edges, std::int64_t y,
                               std::uint64_t* copy) {
  const auto [width, height] = board.size();
  const std::size_t words = words_per_row(width);
  const bool wraps = edges == Edges::torus();
  if (y < 0 || y == height) {
    if (!wraps) {
      std::memset(copy - 1, 0, (words + 2) * 8);
      return;
    }
    y = bits::wrap(y, height);
  }
  const std::uint64_t* row = board.row(y);
  std::memcpy(copy, row, words * 8);
  bits::set(copy, -1, wraps && bits::get(row, width - 1));
  bits::set(copy, width, wraps && bits::get(row, 0));
}

}  // namespace lanelife::engine
