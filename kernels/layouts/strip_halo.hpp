// The halo of an area in the strip layout, which strip_sweep.hpp draws. To each side, a strip goes
// on with the cells of the strip beside it. Below, each lane goes on with the next lane's rows.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/transpose.hpp"

namespace lanelife::kernel {

/// Fills `depth` columns on each side of `cells`, which is some whole rows. The last strip may run
/// on past the row's end, where it repeats the start of the first.
template <class Isa>
[[gnu::noinline]] void extend_strips(const StripArea& cells, const StripShape& shape,
                                     std::ptrdiff_t depth) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  const auto [first, pitch, columns, rows] = cells;
  const std::ptrdiff_t width = columns * lanes;
  const std::ptrdiff_t overlap = (shape.strips * columns - shape.cells) * lanes;
  const auto last = static_cast<int>(shape.strips - 1);
  const auto before_last = Isa::broadcast((Word{1} << last) - 1);
  const auto first_strip = Isa::broadcast(shape.is_ring ? 1 : 0);
  const auto last_strip = first_strip << last;
  for (std::ptrdiff_t x = 0; x < depth * lanes; x += lanes) {
    Word* right = first + width + x;
    Word* left = first - lanes - x;
    for (std::ptrdiff_t y = 0; y < rows; ++y, left += pitch, right += pitch) {
      Isa::store(right, Isa::select(before_last, Isa::load(right - width) >> 1,
                                    Isa::load(right - width + overlap) << last & last_strip));
      Isa::store(left, Isa::load(left + width) << 1 |
                           (Isa::load(left + width - overlap) >> last & first_strip));
    }
  }
}

/// Fills `halo` from `row`, and its last lane from the one lane that starts at `below`.
template <class Isa>
void extend_lanes(const Word* row, const Word* below, std::ptrdiff_t columns, Word* halo) {
  for (std::ptrdiff_t at = 0; at < columns * Isa::lanes; at += Isa::lanes) {
    Isa::store(halo + at, lanes_from<Isa, 1>(Isa::load(row + at), Isa::broadcast(below[at])));
  }
}

/// Kills one strip's cells in a single column.
template <class Isa>
void clear_strip(const StripArea& column, int strip) {
  const auto others = Isa::broadcast(~(Word{1} << strip));
  const auto [first, pitch, columns, rows] = column;
  for (Word* at = first; at != first + rows * pitch; at += pitch) {
    Isa::store(at, Isa::load(at) & others);
  }
}

}  // namespace lanelife::kernel
