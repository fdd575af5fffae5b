// Covers a board's cells with vectors, whatever its width and stride, and touches no other word.
//
// The vectors come in series: evenly spaced, and with one mask of the bits that count. So the loop
// of an operation is the same for every shape of board.
//
//   rows with no gaps between them   one long row. If rows end inside words, the masks repeat after
//                                    an odd number of vectors, so that many series take turns.
//                                    This is for rows of under two vectors, or of whole words.
//   rows of at least a vector        a series along each row, or down each column of vectors if the
//                                    rows are short. The last column overlaps the one before, and
//                                    its mask leaves out what they share.
//   narrow rows with gaps            the same, with vectors of one word
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::kernel {

/// Vectors of one word. It is a template so that its code stays private to an instruction set.
template <class Isa>
struct OneWord {
  using Vector = Word;
  static constexpr std::ptrdiff_t lanes = 1;

  LANELIFE_INLINE static Word load(const Word* from) { return *from; }
  LANELIFE_INLINE static void store(Word* to, Word value) { *to = value; }
  LANELIFE_INLINE static Word broadcast(Word word) { return word; }
  LANELIFE_INLINE static Word and_not(Word a, Word b) { return a & ~b; }
  LANELIFE_INLINE static bool any(Word word) { return word != 0; }
};

/// Which bits of a row's words hold cells.
template <class Isa>
class CellMasks {
 public:
  using Vector = typename Isa::Vector;
  static constexpr std::ptrdiff_t lanes = Isa::lanes;
  /// The longest rows, in words, that have masks for joining them.
  static constexpr std::ptrdiff_t most_joined = 2 * lanes - 1;

  LANELIFE_INLINE explicit CellMasks(std::ptrdiff_t width)
      : words((width + 63) >> 6), past_width(~Word{1} << ((width - 1) & 63)) {}

  /// For the vector that ends where a row does, in a row of at least a vector.
  [[nodiscard]] LANELIFE_INLINE Vector last() const {
    return without_row_ends(tables.row_ends[lanes - 1]);
  }
  /// The same, less the words that are in the row's other vectors.
  [[nodiscard]] LANELIFE_INLINE Vector rest() const {
    return last() & Isa::load(tables.upper_lanes + (words - 1) % lanes + 1);
  }
  /// For one of the first `words` vectors of rows that are joined.
  [[nodiscard]] LANELIFE_INLINE Vector joined(std::ptrdiff_t vector) const {
    return without_row_ends(tables.row_ends[words - 1] + vector * lanes);
  }
  /// The same for the word that is `count` from the end of those rows, which is at most a vector.
  [[nodiscard]] LANELIFE_INLINE Word joined_from_end(std::ptrdiff_t count) const {
    return ~(past_width & tables.row_ends[words - 1][words * lanes - count]);
  }

  std::ptrdiff_t words;  ///< In a row.
  Word past_width;       ///< The bits of a row's last word that hold no cells.

 private:
  struct Tables {
    /// For rows of i + 1 words, all ones at each word that ends a row.
    alignas(
        64) Word row_ends[most_joined][most_joined * lanes];  // NOLINT(modernize-avoid-c-arrays)
    /// The vector that starts at word i has ones in its upper i lanes.
    Word upper_lanes[2 * lanes];  // NOLINT(modernize-avoid-c-arrays)
  };
  static constexpr Tables tables = [] {
    Tables made{};
    for (int i = 0; i < most_joined; ++i) {
      for (int end = i; end < most_joined * lanes; end += i + 1) made.row_ends[i][end] = ~Word{0};
    }
    for (int i = lanes; i < 2 * lanes; ++i) made.upper_lanes[i] = ~Word{0};
    return made;
  }();

  [[nodiscard]] LANELIFE_INLINE Vector without_row_ends(const Word* row_ends) const {
    return ~(Isa::load(row_ends) & Isa::broadcast(past_width));
  }
};

/// `count` vectors from word `x` of row `y`, each `across` words and `down` rows from the last.
template <class VectorIsa>
struct Series {
  using Isa = VectorIsa;

  std::ptrdiff_t x;
  std::ptrdiff_t y;
  std::ptrdiff_t across;
  std::ptrdiff_t down;
  std::ptrdiff_t count;
  typename Isa::Vector mask;

  [[nodiscard]] LANELIFE_INLINE std::ptrdiff_t start(std::ptrdiff_t stride) const {
    return y * stride + x;
  }
  [[nodiscard]] LANELIFE_INLINE std::ptrdiff_t step(std::ptrdiff_t stride) const {
    return down * stride + across;
  }
};

/// The rows that are taken column by column. So many stay in the L1 cache meanwhile.
inline constexpr std::ptrdiff_t rows_in_series = 16;

template <class Isa>
LANELIFE_INLINE bool for_each_series_in_rows(std::ptrdiff_t width, std::ptrdiff_t height,
                                             auto& visit) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  const CellMasks<Isa> masks(width);
  const std::ptrdiff_t whole = (masks.words - 1) / lanes;
  const bool along = whole >= 8;
  const auto all = Isa::broadcast(~Word{0});
  for (std::ptrdiff_t y = 0; y < height; y += rows_in_series) {
    const std::ptrdiff_t rows = height - y < rows_in_series ? height - y : rows_in_series;
    for (std::ptrdiff_t i = 0; i < (along ? rows : whole); ++i) {
      if (!visit(along ? Series<Isa>{0, y + i, lanes, 0, whole, all}
                       : Series<Isa>{i * lanes, y, 0, 1, rows, all})) {
        return false;
      }
    }
    if (!visit(Series<Isa>{masks.words - lanes, y, 0, 1, rows, masks.rest()})) return false;
  }
  return true;
}

/// `masks` are for the rows that are joined, which have `words` words in all.
template <class Isa>
LANELIFE_INLINE bool for_each_series_in_one_row(CellMasks<Isa> masks, std::ptrdiff_t words,
                                                auto& visit) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  constexpr std::ptrdiff_t longest = 64;
  const std::ptrdiff_t period = masks.words >> __builtin_ctzll(masks.words);
  const std::ptrdiff_t vectors = words / lanes;
  for (std::ptrdiff_t first = 0; first < vectors; first += period * longest) {
    const std::ptrdiff_t left = vectors - first;
    for (std::ptrdiff_t i = 0; i < period && i < left; ++i) {
      std::ptrdiff_t count = longest;
      if (left < period * longest) count = period == 1 ? left : (left - i + period - 1) / period;
      if (!visit(Series<Isa>{(first + i) * lanes, 0, period * lanes, 0, count, masks.joined(i)})) {
        return false;
      }
    }
  }
  for (std::ptrdiff_t left = words - vectors * lanes; left > 0; --left) {
    if (!visit(Series<OneWord<Isa>>{words - left, 0, 0, 0, 1, masks.joined_from_end(left)})) {
      return false;
    }
  }
  return true;
}

/// Calls visit(series) until it returns false, and returns whether it never did. Each cell is under
/// the mask of exactly one vector. The series suit `cells`, and a board like it of `other_stride`.
template <class Isa>
LANELIFE_INLINE bool for_each_series(Cells cells, std::ptrdiff_t other_stride, auto visit) {
  const std::ptrdiff_t words = (cells.width + 63) >> 6;
  const bool has_no_gaps = cells.stride == words && other_stride == words;
  const bool fills_words = (cells.width & 63) == 0;
  if (has_no_gaps && (fills_words || words <= CellMasks<Isa>::most_joined)) {
    const CellMasks<Isa> masks(fills_words ? 64 : cells.width);
    return for_each_series_in_one_row(masks, words * cells.height, visit);
  }
  if constexpr (Isa::lanes > 1) {
    if (words < Isa::lanes) {
      return for_each_series_in_rows<OneWord<Isa>>(cells.width, cells.height, visit);
    }
  }
  return for_each_series_in_rows<Isa>(cells.width, cells.height, visit);
}

}  // namespace lanelife::kernel
