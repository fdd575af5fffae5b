// Finds the box around the live cells by working in from each side, so what is inside the box is
// mostly not read.
#pragma once

#include "kernels/operations/series.hpp"

namespace lanelife::kernel {

/// The or of `count` vectors that are `step` words apart.
template <class Isa>
LANELIFE_INLINE typename Isa::Vector union_of(const Word* first, std::ptrdiff_t step,
                                              std::ptrdiff_t count) {
  auto all = Isa::broadcast(0);
  for (std::ptrdiff_t i = 0; i < count; ++i) all = all | Isa::load(first + i * step);
  return all;
}

/// Moves the top and bottom of `box` in to rows that have live cells. Rows hold at least a vector.
template <class Isa>
LANELIFE_INLINE void trim_rows(Cells cells, LiveBox& box) {
  const CellMasks<Isa> masks(cells.width);
  const auto last = masks.last();
  const std::ptrdiff_t whole = (masks.words - 1) / Isa::lanes;
  const auto live_in = [&](std::ptrdiff_t y) LANELIFE_INLINE_LAMBDA {
    const Word* const row = cells.first + y * cells.stride;
    return union_of<Isa>(row, Isa::lanes, whole) |
           (Isa::load(row + masks.words - Isa::lanes) & last);
  };
  // Testing a vector costs more than loading it, so rows go four at a time while they can.
  const auto four_are_dead = [&](std::ptrdiff_t y) LANELIFE_INLINE_LAMBDA {
    return !Isa::any(live_in(y) | live_in(y + 1) | live_in(y + 2) | live_in(y + 3));
  };
  while (box.top + 3 <= box.bottom && four_are_dead(box.top)) box.top += 4;
  while (box.top <= box.bottom && !Isa::any(live_in(box.top))) ++box.top;
  while (box.top + 3 < box.bottom && four_are_dead(box.bottom - 3)) box.bottom -= 4;
  while (box.top < box.bottom && !Isa::any(live_in(box.bottom))) --box.bottom;
}

/// Moves the sides of `box` out to the live cells of `rows` rows from `first`.
template <class Isa>
LANELIFE_INLINE void widen(const Word* first, Cells cells, std::ptrdiff_t rows, LiveBox& box) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  const CellMasks<Isa> masks(cells.width);
  const std::ptrdiff_t last = masks.words - lanes;
  // Each column that is looked at may move either side, so the two loops never share one.
  const auto look_at = [&](std::ptrdiff_t x) LANELIFE_INLINE_LAMBDA {
    auto live = union_of<Isa>(first + x, cells.stride, rows);
    if (x == last) live = live & masks.last();
    if (!Isa::any(live)) return;
    Word words[lanes];  // NOLINT(modernize-avoid-c-arrays)
    Isa::store(words, live);
    std::ptrdiff_t low = 0;
    std::ptrdiff_t high = lanes - 1;
    while (low < high && words[low] == 0) ++low;
    while (low < high && words[high] == 0) --high;
    const std::ptrdiff_t left = 64 * (x + low) + __builtin_ctzll(words[low]);
    const std::ptrdiff_t right = 64 * (x + high) + 63 - __builtin_clzll(words[high]);
    if (left < box.left) box.left = left;
    if (right > box.right) box.right = right;
  };
  std::ptrdiff_t from_left = 0;
  for (; from_left < masks.words && 64 * from_left < box.left; from_left += lanes) {
    look_at(from_left < last ? from_left : last);
  }
  for (std::ptrdiff_t end = masks.words;
       end > from_left && box.right < cells.width - 1 && box.right < 64 * end - 1; end -= lanes) {
    look_at(end > lanes ? end - lanes : 0);
  }
}

template <class Isa>
LANELIFE_INLINE LiveBox box_of_wide_rows(Cells cells) {
  LiveBox box{cells.width, 0, -1, cells.height - 1};
  trim_rows<Isa>(cells, box);
  for (std::ptrdiff_t y = box.top; y <= box.bottom; y += rows_in_series) {
    const std::ptrdiff_t left = box.bottom + 1 - y;
    widen<Isa>(cells.first + y * cells.stride, cells, left < rows_in_series ? left : rows_in_series,
               box);
  }
  return box;
}

/// For at least `lanes` rows with no gaps, each shorter than a vector. So many rows make whole
/// vectors, which are taken together until only that many rows are left to take word by word.
template <class Isa>
LANELIFE_INLINE LiveBox box_of_narrow_rows(Cells cells) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  const CellMasks<Isa> masks(cells.width);
  const std::ptrdiff_t words = masks.words;
  const auto are_dead = [&](std::ptrdiff_t y) LANELIFE_INLINE_LAMBDA {
    auto live = Isa::broadcast(0);
    for (std::ptrdiff_t x = 0; x < words; ++x) {
      live = live | (Isa::load(cells.first + y * words + x * lanes) & masks.joined(x));
    }
    return !Isa::any(live);
  };
  LiveBox box{cells.width, 0, -1, cells.height - 1};
  while (box.top + lanes <= box.bottom && are_dead(box.top)) box.top += lanes;
  while (box.top + lanes <= box.bottom && are_dead(box.bottom + 1 - lanes)) box.bottom -= lanes;
  const std::ptrdiff_t top = box.top;
  const std::ptrdiff_t groups = (box.bottom + 1 - top) / lanes;
  const std::ptrdiff_t lowest = box.bottom + 1 > lanes ? box.bottom + 1 - lanes : 0;
  trim_rows<OneWord<Isa>>(cells, box);

  Word folded[lanes * lanes];  // NOLINT(modernize-avoid-c-arrays)
  std::ptrdiff_t i = 0;
  do {  // Not a `for`, after which g++ warns that nothing may have been stored.
    const Word* const column = cells.first + i * lanes;
    Isa::store(folded + i * lanes, union_of<Isa>(column + top * words, words * lanes, groups) |
                                       Isa::load(column + lowest * words));
  } while (++i < words);
  widen<OneWord<Isa>>(folded, cells, lanes, box);
  return box;
}

template <class Isa>
LiveBox bounding_box(const Cells& cells) {
  if constexpr (Isa::lanes > 1) {
    const std::ptrdiff_t words = (cells.width + 63) >> 6;
    if (words < Isa::lanes) {
      return cells.stride == words && cells.height >= Isa::lanes
                 ? box_of_narrow_rows<Isa>(cells)
                 : box_of_wide_rows<OneWord<Isa>>(cells);
    }
  }
  return box_of_wide_rows<Isa>(cells);
}

}  // namespace lanelife::kernel
