// Getting rows into and out of the strip layout, which strip_sweep.hpp draws.
//
// Packing is a transposition of bits: word s of the input holds 64 cells of strip s, and word k of
// the output holds column k of all 64 strips. Every lane does the same to a row of its own, so
// `cells` is one row for each lane in the public layout, interleaved word by word.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/transpose.hpp"

namespace lanelife::kernel {

template <class Isa>
LANELIFE_INLINE typename Isa::Vector read_64_cells(const Word* cells, std::ptrdiff_t x) {
  const Word* word = cells + (x >> 6) * Isa::lanes;
  const auto shift = static_cast<int>(x & 63);
  return Isa::load(word) >> shift | Isa::load(word + Isa::lanes) << 1 << (63 - shift);
}

/// Fills `row` so that its first strip begins at cell `start`. `cells` goes once round the ring and
/// on for 64 cells more. Up to 7 columns past the last are overwritten.
template <class Isa>
void pack_strips(const Word* cells, std::ptrdiff_t start, const StripShape& shape, Word* row) {
  const auto [ring, columns, strips] = shape;
  // Strips of one cell are the public layout.
  if (columns == 1) return Isa::store(row, read_64_cells<Isa>(cells, start));

  for (std::ptrdiff_t done = 0; done < columns; done += 64) {
    Vectors<Isa, 64> bytes;
    for (int group = 0; group < 8; ++group) {
      Vectors<Isa, 8> words;
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) {
        const int strip = 8 * i + group;
        std::ptrdiff_t x = strip < strips ? strip * columns + done : 0;
        x -= x >= ring ? ring : 0;
        x += start;
        x -= x >= ring ? ring : 0;
        words.at[i] = read_64_cells<Isa>(cells, x);
      }
      transpose<Isa, 8>(words);
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) bytes.at[8 * i + group] = words.at[i];
    }
    for (int first = 0; first < 64 && done + first < columns; first += 8) {
      Vectors<Isa, 8> words;
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) words.at[i] = bytes.at[first + i];
      transpose<Isa, 1>(words);
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) Isa::store(row + (done + first + i) * Isa::lanes, words.at[i]);
    }
  }
}

/// The reverse, from cell 0. `cells` has room for `columns + 1` vectors.
template <class Isa>
void unpack_strips(const Word* row, const StripShape& shape, Word* cells) {
  const std::ptrdiff_t columns = shape.columns;
  if (columns == 1) return Isa::store(cells, Isa::load(row));

  const auto zero = Isa::broadcast(0);
  for (std::ptrdiff_t i = 0; i <= columns; ++i) Isa::store(cells + i * Isa::lanes, zero);

  for (std::ptrdiff_t done = 0; done < columns; done += 64) {
    const std::ptrdiff_t count = columns - done < 64 ? columns - done : 64;
    Vectors<Isa, 64> bytes;
    for (int first = 0; first < count; first += 8) {
      Vectors<Isa, 8> words;
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) {
        words.at[i] = first + i < count ? Isa::load(row + (done + first + i) * Isa::lanes) : zero;
      }
      transpose<Isa, 1>(words);
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) bytes.at[first + i] = words.at[i];
    }
    for (int group = 0; group < 8; ++group) {
      Vectors<Isa, 8> words;
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) words.at[i] = 8 * i < count ? bytes.at[8 * i + group] : zero;
      transpose<Isa, 8>(words);
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) {
        const std::ptrdiff_t x = (8 * i + group) * columns + done;
        Word* word = cells + (x >> 6) * Isa::lanes;
        const auto shift = static_cast<int>(x & 63);
        Isa::store(word, Isa::load(word) | words.at[i] << shift);
        if (shift + count <= 64) continue;
        Isa::store(word + Isa::lanes, Isa::load(word + Isa::lanes) | words.at[i] >> (64 - shift));
      }
    }
  }
}

}  // namespace lanelife::kernel
