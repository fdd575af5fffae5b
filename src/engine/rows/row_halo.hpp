// Where edges meet the row kernel: a row is copied out with the cell beyond each of its ends.
//
//   copy[-1]        copy[0] ...        copy[words - 1]
//   |........... W | x = 0 ...        ... x = width - 1  E ........|
//
// E falls in copy[words] if the width is a multiple of 64. The other bits around are not read.
//
// On most edges W and E come from the row's own ends. Where they come from other rows, which may
// have advanced by then, they are set aside before each generation: the first and last columns are
// gathered into lines of bits, and those are rotated or reversed as the edges say.
#pragma once

#include <cstdint>
#include <cstring>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>

#include "kernels/kernel.hpp"

namespace lanelife::engine {

/// Calls `loop` with a function (from, to) that copies `count` words. For a short row that is a few
/// moves, since calling memcpy would cost more than stepping it.
void with_copier(std::int64_t count, auto loop) {
  using kernel::Word;
  const auto from_both_ends = [&]<std::int64_t words>() {  // They may overlap in the middle.
    loop([rest = count - words](const Word* from, Word* to) {
      std::memcpy(to, from, words * sizeof *to);
      std::memcpy(to + rest, from + rest, words * sizeof *to);
    });
  };
  if (count == 0) return loop([](const Word*, Word*) {});
  if (count <= 2) return from_both_ends.template operator()<1>();
  if (count <= 4) return from_both_ends.template operator()<2>();
  if (count <= 8) return from_both_ends.template operator()<4>();
  if (count <= 16) return from_both_ends.template operator()<8>();
  loop([count](const Word* from, Word* to) { std::memcpy(to, from, count * sizeof *to); });
}

class RowHalo {
 public:
  /// `memory` has working_words() of its own.
  RowHalo(ConstBoardView board, const Edges& edges, std::uint64_t* memory);

  [[nodiscard]] static std::int64_t working_words(Size board, const Edges& edges);

  /// If so, each generation starts with every part of gather_columns(), then turn_columns().
  [[nodiscard]] bool uses_columns() const { return line_words_ != 0; }
  /// Separate parts may run side by side.
  void gather_columns(int part, int parts) const;
  void turn_columns() const;

  /// Copies `count` rows from `top`, `pitch` words apart.
  void copy_rows(std::int64_t top, std::int64_t count, std::uint64_t* copy,
                 std::int64_t pitch) const;

  /// Copies a row that may lie just off the board. No row may have advanced yet.
  void copy_outer_row(std::int64_t y, std::uint64_t* copy) const;

 private:
  enum Line { first_column, last_column, beyond_left, beyond_right, line_count };

  [[nodiscard]] std::uint64_t* line(Line which) const { return memory_ + which * line_words_; }
  /// Writes what is seen beyond a side, from the position `start` onwards in steps of `step`.
  void look_beyond(Point start, Point step, std::uint64_t* seen) const;

  ConstBoardView board_;
  Edges edges_;
  std::uint64_t* memory_;
  std::int64_t line_words_;
};

}  // namespace lanelife::engine
