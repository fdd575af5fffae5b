// Counts the live cells in every eight columns of some rows, for drawing a board zoomed out. Eight
// columns are a byte of a word, so a count of the bits in each byte is added up row by row.
#pragma once

#include "kernels/operations/population.hpp"
#include "kernels/operations/series.hpp"

namespace lanelife::kernel {

/// The counts for a vector of cells. `load(y, 0)` is where it starts, `shift` bits in, and
/// `load(y, 1)` is a word further on.
template <class Isa>
LANELIFE_INLINE typename Isa::Vector count_shifted(std::ptrdiff_t rows, int shift, auto load) {
  auto sums = Isa::broadcast(0);
  for (std::ptrdiff_t y = 0; y < rows; ++y) {
    sums = sums + count_in_bytes<Isa>(load(y, 0) >> shift | load(y, 1) << 1 << (63 - shift));
  }
  return sums;
}

/// A word of a row, with every bit that is off the board dead.
LANELIFE_INLINE Word word_or_dead(const Cells& cells, std::ptrdiff_t y, std::ptrdiff_t word) {
  const std::ptrdiff_t to_end = cells.width - word * 64;
  if (word < 0 || to_end <= 0) return 0;
  const Word bits = cells.first[y * cells.stride + word];
  return to_end >= 64 ? bits : bits & ((Word{1} << to_end) - 1);
}

template <class Isa>
void count_eights(const Cells& board, std::ptrdiff_t left, std::ptrdiff_t words, Word* counts) {
  const Cells cells = board;
  const std::ptrdiff_t first = left >> 6;
  const auto shift = static_cast<int>(left & 63);
  const std::ptrdiff_t spill = shift != 0 ? 1 : 0;
  const std::ptrdiff_t whole = cells.width >> 6;

  // From `begin` to `end` every bit that is read is a cell, so vectors need no masks.
  const std::ptrdiff_t begin = first < 0 ? -first : 0;
  std::ptrdiff_t end = whole - spill - first < words ? whole - spill - first : words;
  if (end - begin < Isa::lanes) end = begin;

  for (std::ptrdiff_t next = 0; next < words;) {
    if (begin <= next && next < end) {
      const std::ptrdiff_t at = next + Isa::lanes <= end ? next : end - Isa::lanes;
      const auto load = [&](std::ptrdiff_t y, int further) LANELIFE_INLINE_LAMBDA {
        return Isa::load(cells.first + (y * cells.stride + first + at + further * spill));
      };
      Isa::store(counts + at, count_shifted<Isa>(cells.height, shift, load));
      next = at + Isa::lanes;
    } else {
      const auto load = [&](std::ptrdiff_t y, int further) LANELIFE_INLINE_LAMBDA {
        return word_or_dead(cells, y, first + next + further);
      };
      counts[next] = count_shifted<OneWord<Isa>>(cells.height, shift, load);
      ++next;
    }
  }
}

}  // namespace lanelife::kernel
