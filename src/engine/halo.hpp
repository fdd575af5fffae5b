// Where edges meet the row kernel: a row is copied out with the cell beyond each of its ends.
//
//   copy[-1]        copy[0] ...        copy[words - 1]
//   |........... W | x = 0 ...        ... x = width - 1  E ........|
//
// E falls in copy[words] if the width is a multiple of 64. The other bits around are not read.
#pragma once

#include <cstdint>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>

namespace lanelife::engine {

class Halo {
 public:
  Halo(ConstBoardView board, const Edges& edges) : board_(board), edges_(edges) {}

  /// Copies `count` rows from `top`, `pitch` words apart.
  void copy_rows(std::int64_t top, std::int64_t count, std::uint64_t* copy,
                 std::int64_t pitch) const;

  /// Copies a row that may lie just off the board.
  void copy_outer_row(std::int64_t y, std::uint64_t* copy) const;

 private:
  ConstBoardView board_;
  Edges edges_;
};

}  // namespace lanelife::engine
