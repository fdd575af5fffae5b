// Where edges meet the row kernel: a row is copied out with the cell beyond each of its ends.
//
//   copy[-1]        copy[0] ...        copy[words - 1]
//   |........... W | x = 0 ...        ... x = width - 1  E ........|
//
// E falls in copy[words] if the width is a multiple of 64. The other bits around are not read.
//
// On most edges W and E come from the row's own ends. Where they come from other rows, which may
// have advanced by then, they are set aside before each generation: the first and last columns are
// gathered into lines of bits, and those are turned as the edges say.
#pragma once

#include <cstdint>
#include <cstring>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>

namespace lanelife::engine {

/// For a row of a few words, calling memcpy costs more than stepping it.
inline void copy_words(const std::uint64_t* from, std::int64_t count, std::uint64_t* to) {
  // Both ends are copied, and may overlap in the middle.
  const auto ends = [&](std::int64_t words) {
    std::memcpy(to, from, words * sizeof *to);
    std::memcpy(to + count - words, from + count - words, words * sizeof *to);
  };
  if (count > 8) {
    std::memcpy(to, from, count * sizeof *to);
  } else if (count > 4) {
    ends(4);
  } else if (count > 1) {
    ends(2);
  } else if (count == 1) {
    *to = *from;
  }
}

class Halo {
 public:
  /// `memory` has working_words() of its own.
  Halo(ConstBoardView board, const Edges& edges, std::uint64_t* memory);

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
