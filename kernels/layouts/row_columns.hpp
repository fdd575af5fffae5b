// The sweep of long rows that goes down a column, one or two vectors wide, with the sums of the
// last two rows in registers. So a row can be overwritten as soon as it has been read.
//
// The columns of a block of rows go from left to right:
//
//   above        a copy, since those rows have advanced
//              | column 0 | column 1 | column 2 |
//   block      | advanced |    |     |          |
//              |          |    v     |          |
//   below        not yet advanced
//
// Before a column overwrites a row, it sets aside what later columns need of it.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/layouts/row_ends.hpp"

namespace lanelife::kernel {

/// Reads the rows of the column at word `x`, from the one above its block downwards. For two
/// vectors, the flags say whether it is the first or last column. For one, that is tested at run
/// time.
template <class Isa, class Circuit, int vectors, bool may_be_first, bool may_be_last>
class ColumnReader {
 public:
  using Vector = typename Isa::Vector;
  using Row = typename Circuit::Row;
  static constexpr std::ptrdiff_t lanes = Isa::lanes;

  LANELIFE_INLINE ColumnReader(const RowShape& shape, std::ptrdiff_t x, Word* set_aside)
      : ends(shape),
        last_(shape.words - lanes - x),
        right(vectors == 1  ? 0
              : may_be_last ? last_
                            : lanes),
        is_last(may_be_last && (vectors == 2 || right == last_)),
        is_first_(may_be_first && (vectors == 2 || x == 0)),
        overlaps_(vectors == 1 && x % lanes != 0),
        next_(right + lanes < last_ ? right + lanes : last_),
        aside_(set_aside) {}

  /// With one vector, the two Rows are the same.
  LANELIFE_INLINE Two<Row> read(const Word* at) {
    Vector cell = Isa::load(at);
    Vector west;
    if (is_first_) {
      west = Isa::twice(cell) | ends.carries_into_first(cell, at[last_ + lanes - 1]);
    } else {
      west = Isa::load(aside_ + next_west);
      if (overlaps_) cell = Isa::load(aside_ + next_cell);
    }

    const Vector right_cell = vectors == 1 ? cell : Isa::load(at + right);
    Vector east;
    if (is_last) {
      east = ends.east_of_last(right_cell, *(is_first_ ? at : aside_ + first_word));
    } else {
      east = east_of<Isa>(right_cell, at + right);
      const Vector next = Isa::load(at + next_);
      Isa::store(aside_ + next_west, west_of<Isa>(next, at + next_));
      if (next_ < right + lanes) Isa::store(aside_ + next_cell, next);
      if (is_first_) aside_[first_word] = *at;
    }
    if (!is_first_ || !is_last) aside_ += LongRows::vectors_for_each_row * lanes;

    if constexpr (vectors == 1) {
      Row row = Circuit::row(west, cell, east);
      return {row, row};
    } else {
      return {Circuit::row(west, cell, east_of<Isa>(cell, at)),
              Circuit::row(west_of<Isa>(right_cell, at + right), right_cell, east)};
    }
  }

  const RowEnds<Isa> ends;

 private:
  const std::ptrdiff_t last_;  ///< Words from the column to the row's last vector.

 public:
  const std::ptrdiff_t right;  ///< Words from the column's left vector to its right one.
  const bool is_last;

 private:
  // Where a row's things are set aside.
  static constexpr std::ptrdiff_t next_west = 0;
  static constexpr std::ptrdiff_t next_cell = lanes;
  static constexpr std::ptrdiff_t first_word = 2 * lanes;

  const bool is_first_;
  const bool overlaps_;        ///< Whether the column before has overwritten some of this one.
  const std::ptrdiff_t next_;  ///< Words from this column to the next.
  Word* aside_;  ///< What the column before set aside of this row, and this one does for the next.
};

/// `block.below` is overwritten if the number of rows is odd.
template <class Isa, class Circuit, int vectors, bool may_be_first = true, bool may_be_last = true>
[[gnu::noinline]] void sweep_column(Circuit& circuit, const RowShape& shape, const LongRows& block,
                                    std::ptrdiff_t x) {
  using Row = typename Circuit::Row;
  ColumnReader<Isa, Circuit, vectors, may_be_first, may_be_last> column(shape, x, block.set_aside);
  const std::ptrdiff_t stride = block.area.stride;
  // The columns share out the next block, to prefetch it in the order of its addresses.
  constexpr std::ptrdiff_t turn_words = 2 * vectors * Isa::lanes;
  std::ptrdiff_t ahead = block.block_rows * (stride + x);
  Word* const first = block.area.first;
  Word* const row_below = block.below + x;
  Word* at = first + x;

  Two<Row> above = column.read(block.above + x);
  Two<Row> upper = column.read(at);
  for (std::ptrdiff_t left = block.area.rows; left > 0; left -= 2) {
    Word* const lower_row = left > 1 ? at + stride : row_below;
    Word* const next_row = left > 2 ? lower_row + stride : row_below;
    for (std::ptrdiff_t i = 0; i < turn_words; i += words_per_cache_line)
      prefetch(first, ahead + i);
    ahead += x == 0 && column.is_last ? 2 * stride : turn_words;
    Two<Row> lower = column.read(lower_row);
    Two<Row> below = column.read(next_row);
    if constexpr (vectors == 2) {
      auto next = circuit.next(above.first, upper.first, lower.first, below.first);
      Isa::store(at, next.first);
      Isa::store(lower_row, next.second);
    }
    auto next = circuit.next(above.second, upper.second, lower.second, below.second);
    if (column.is_last) next = column.ends.merge(next, upper.second.cell, lower.second.cell);
    Isa::store(at + column.right, next.first);
    Isa::store(lower_row + column.right, next.second);
    above = lower;
    upper = below;
    at = next_row;
  }
  // The block's last row as it was, for the next block.
  Isa::store(block.above + x, above.first.cell);
  Isa::store(block.above + x + column.right, above.second.cell);
}

template <class Isa, class Circuit>
LANELIFE_INLINE void sweep_columns(Circuit& circuit, const RowShape& shape, const LongRows& job) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  const std::ptrdiff_t last = shape.words - lanes;
  LongRows block = job;
  for (std::ptrdiff_t left = job.area.rows; left > 0; left -= job.block_rows) {
    const bool is_last = left <= job.block_rows;
    block.area.rows = is_last ? left : job.block_rows;
    block.below = is_last ? job.below : block.area.first + job.block_rows * job.area.stride;

    std::ptrdiff_t x = 0;
    if constexpr (Circuit::is_unrollable) {
      sweep_column<Isa, Circuit, 2, true, false>(circuit, shape, block, 0);
      for (x = 2 * lanes; x + lanes < last; x += 2 * lanes) {
        sweep_column<Isa, Circuit, 2, false, false>(circuit, shape, block, x);
      }
      if (x < last) {
        sweep_column<Isa, Circuit, 2, false, true>(circuit, shape, block, x);
        x = shape.words;
      }
    }
    for (; x < shape.words; x += lanes) {
      sweep_column<Isa, Circuit, 1>(circuit, shape, block, x < last ? x : last);
    }
    block.area.first = block.below;
  }
}

}  // namespace lanelife::kernel
