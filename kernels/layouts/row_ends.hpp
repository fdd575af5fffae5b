// What the sweeps of the public layout share. There a cell's neighbours are a shift away, but
// for one bit, which is carried in from the word before or after:
//
//   memory   ... | word - 1 |   word   | word + 1 | ...      lowest bit on the left
//   west                   [63  0 .. 62]
//   cell                    [ 0  1 .. 63]
//   east                     [ 1 .. 63  0]
//
// At a row's ends that word is the row's other end, and the last cell may be any bit of its word.
// So each lane has shifts and masks of its own, in a RowShape. For 100 cells on a torus:
//
//   word 0   west carry:  word 1 >> 35 & 1      east carry:  word 1 << 63
//   word 1                word 0 >> 63 & 1                   word 0 << 35 & bit 35
//
// Beyond a dead edge the mask is 0, or the shift is one that brings a 0 to the mask's bit.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/transpose.hpp"

namespace lanelife::kernel {

/// For the vector `cell` at `at`. Loading it again one word to the side brings every lane its
/// carry.
template <class Isa, class Vector>
LANELIFE_INLINE Vector west_of(Vector cell, const Word* at) {
  return Isa::twice(cell) | Isa::load_once(at - 1) >> 63;
}
template <class Isa, class Vector>
LANELIFE_INLINE Vector east_of(Vector cell, const Word* at) {
  return cell >> 1 | Isa::load_once(at + 1) << 63;
}

template <class Isa>
class RowEnds {
 public:
  using Vector = typename Isa::Vector;

  LANELIFE_INLINE explicit RowEnds(const RowShape& shape)
      : west_shifts_(Isa::load(shape.west.shifts)),
        west_masks_(Isa::load(shape.west.masks)),
        east_shifts_(Isa::load(shape.east.shifts)),
        east_masks_(Isa::load(shape.east.masks)),
        cells_(Isa::load(shape.cells)),
        has_tail_(shape.has_tail) {}

  [[nodiscard]] LANELIFE_INLINE Vector west(Vector before, Vector cell) const {
    return Isa::twice(cell) | (before >> west_shifts_ & west_masks_);
  }
  [[nodiscard]] LANELIFE_INLINE Vector east(Vector cell, Vector after) const {
    return Isa::select(east_masks_, after << east_shifts_, cell >> 1);
  }
  /// For the first and last vectors of a long row.
  [[nodiscard]] LANELIFE_INLINE Vector carries_into_first(Vector cell, Word last_word) const {
    return lanes_from<Isa, Isa::lanes - 1>(Isa::broadcast(last_word), cell) >> west_shifts_ &
           west_masks_;
  }
  [[nodiscard]] LANELIFE_INLINE Vector east_of_last(Vector cell, Word first_word) const {
    return east(cell, lanes_from<Isa, 1>(cell, Isa::broadcast(first_word)));
  }
  /// `next`, with the bits past the width as they were in the two old rows.
  [[nodiscard]] LANELIFE_INLINE Two<Vector> merge(Two<Vector> next, Vector upper,
                                                  Vector lower) const {
    if (!has_tail_) return next;
    return {Isa::select(cells_, next.first, upper), Isa::select(cells_, next.second, lower)};
  }

 private:
  Vector west_shifts_;
  Vector west_masks_;
  Vector east_shifts_;
  Vector east_masks_;
  Vector cells_;
  bool has_tail_;
};

}  // namespace lanelife::kernel
