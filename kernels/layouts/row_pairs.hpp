// The sweep of long rows that goes along two rows at a time, and so crosses memory in order.
//
// What the circuit makes of a row, which for most rules is sums, is set aside for the next pair:
//
//   above    advanced           was set aside
//   upper    ------> x          was set aside
//   lower    ------> x          is read now
//   below    not yet advanced   is read now
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/layouts/row_ends.hpp"

namespace lanelife::kernel {

/// Reads a row of several vectors from left to right. Each may be overwritten once it is read.
template <class Isa, class Circuit>
class RowReader {
 public:
  using Vector = typename Isa::Vector;
  using Row = typename Circuit::Row;
  static constexpr std::ptrdiff_t lanes = Isa::lanes;

  /// The last vector, at word `last`, needs the row's first word and may overlap the vector before
  /// it. So it is summed at once.
  LANELIFE_INLINE RowReader(const RowEnds<Isa>& ends, const Word* row, std::ptrdiff_t last)
      : row_(row),
        last_(last),
        west_carries_(ends.carries_into_first(Isa::load(row), row[last + lanes - 1])) {
    const Vector cell = Isa::load(row + last);
    last_row_ = Circuit::row(west_of<Isa>(cell, row + last), cell, ends.east_of_last(cell, *row));
  }

  /// The vector at word `x`, which is not the last.
  LANELIFE_INLINE Row read(std::ptrdiff_t x) {
    const Vector cell = Isa::load(row_ + x);
    const Vector west = Isa::twice(cell) + west_carries_;  // As `|`, but one LEA for a word.
    // The last vector needs no carries. Loading them anyway saves a test, and with up to two lanes
    // stays within the row.
    if (lanes <= 2 || x + lanes < last_) west_carries_ = Isa::load_once(row_ + x + lanes - 1) >> 63;
    return Circuit::row(west, cell, east_of<Isa>(cell, row_ + x));
  }
  [[nodiscard]] LANELIFE_INLINE Row read_last() const { return last_row_; }

 private:
  const Word* row_;
  std::ptrdiff_t last_;
  Vector west_carries_;  ///< For the next vector, taken before this one is overwritten.
  Row last_row_;
};

/// `job.below` is overwritten if the number of rows is odd.
template <class Isa, class Circuit>
LANELIFE_INLINE void sweep_row_pairs(Circuit& circuit, const RowShape& shape, const LongRows& job) {
  using Rows = Two<typename Circuit::Row>;
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  static_assert(sizeof(Rows) == LongRows::vectors_for_each_vector * lanes * sizeof(Word));
  const RowEnds<Isa> ends(shape);
  const std::ptrdiff_t last = shape.words - lanes;
  const std::ptrdiff_t stride = job.area.stride;

  // For each vector of two rows, calls visit(x, what is set aside for it, what was read).
  const auto read = [&](const Word* one, const Word* two, auto visit) LANELIFE_INLINE_LAMBDA {
    RowReader<Isa, Circuit> first(ends, one, last);
    RowReader<Isa, Circuit> second(ends, two, last);
    Rows* aside = reinterpret_cast<Rows*>(job.set_aside);
    for (std::ptrdiff_t x = 0; x < last; x += lanes) {
      visit(x, *aside++, Rows{first.read(x), second.read(x)});
    }
    visit(last, *aside, Rows{first.read_last(), second.read_last()});
  };

  Word* upper = job.area.first;
  read(job.above, upper,
       [](std::ptrdiff_t /*x*/, Rows& aside, Rows rows) LANELIFE_INLINE_LAMBDA { aside = rows; });
  for (std::ptrdiff_t left = job.area.rows; left > 0; left -= 2) {
    Word* const lower = left > 1 ? upper + stride : job.below;
    Word* const below = left > 2 ? lower + stride : job.below;
    const auto advance = [&](std::ptrdiff_t x, Rows& aside, Rows rows) LANELIFE_INLINE_LAMBDA {
      // Two rows further down, in the order of their addresses: two words for each that x moves.
      // Narrower vectors would ask for each cache line several times.
      if constexpr (2 * lanes >= words_per_cache_line) prefetch(below, 4 * stride + 2 * x);
      auto next = circuit.next(aside.first, aside.second, rows.first, rows.second);
      if (x == last) next = ends.merge(next, aside.second.cell, rows.first.cell);
      aside = rows;
      Isa::store(upper + x, next.first);
      Isa::store(lower + x, next.second);
    };
    read(lower, below, advance);
    upper = below;
  }
}

}  // namespace lanelife::kernel
