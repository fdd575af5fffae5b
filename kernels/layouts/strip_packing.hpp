// Getting rows into and out of the strip layout, which strip_sweep.hpp draws. Every lane does the
// same to a row of its own.
//
// A row of C words is cut in half, and the halves are zipped together, 32 bits at a time. Doing the
// same to each half with 16 bits, and so on down to 1, leaves strip s in bit s of every word. For
// three words of 4 bits, and so 4 strips:
//
//   abcd efgh ijkl   ->   ab.gh cd.ij ef.kl   ->   a.d.g.j b.e.h.k c.f.i.l
#pragma once

#include <utility>

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/transpose.hpp"

namespace lanelife::kernel {

/// One round, with pieces of `bits`, or its reverse.
template <class Isa, int bits, bool forwards>
void zip(const Word* from, std::ptrdiff_t columns, Word* to) {
  const auto low_pieces = Isa::broadcast(~Word{0} / ((Word{1} << bits) + 1));
  const auto at = [=](std::ptrdiff_t x)
                      LANELIFE_INLINE_LAMBDA { return Isa::load(from + x * Isa::lanes); };
  const auto put = [=](std::ptrdiff_t x, auto low, auto high) LANELIFE_INLINE_LAMBDA {
    Isa::store(to + x * Isa::lanes, Isa::select(low_pieces, low, high));
  };
  // With an odd count, the second half starts in the high piece of the middle word.
  const std::ptrdiff_t half = columns / 2;
  const std::ptrdiff_t odd = columns % 2;
  for (std::ptrdiff_t x = 0; x < half; ++x) {
    if constexpr (!forwards) {
      put(x, at(2 * x), at(2 * x + 1) << bits);
      put(x + half + odd, at(2 * x + odd) >> bits, at(2 * x + odd + 1));
    } else if (odd == 0) {
      put(2 * x, at(x), at(x + half) << bits);
      put(2 * x + 1, at(x) >> bits, at(x + half));
    } else {
      put(2 * x, at(x), at(x + half));
      put(2 * x + 1, at(x) >> bits, at(x + half + 1) << bits);
    }
  }
  if (odd != 0) {
    forwards ? put(2 * half, at(half), at(2 * half)) : put(half, at(2 * half), at(0));
  }
}

/// Three rounds at once, down to pieces of `bits`, for a multiple of 8 columns.
template <class Isa, int bits, bool forwards>
void zip_eighths(const Word* from, std::ptrdiff_t columns, Word* to) {
  const std::ptrdiff_t eighth = columns / 8;
  for (std::ptrdiff_t x = 0; x < eighth; ++x) {
    const auto place = [=](bool is_zipped, int i) LANELIFE_INLINE_LAMBDA {
      return (is_zipped ? 8 * x + i : x + i * eighth) * Isa::lanes;
    };
    Vectors<Isa, 8> words;
    LANELIFE_UNROLL
    for (int i = 0; i < 8; ++i) words.at[i] = Isa::load(from + place(!forwards, i));
    transpose<Isa, bits>(words);
    LANELIFE_UNROLL
    for (int i = 0; i < 8; ++i) Isa::store(to + place(forwards, i), words.at[i]);
  }
}

/// Every round, from `row` to `spare` and back in turn.
template <class Isa, bool forwards>
void zip_row(Word* row, std::ptrdiff_t columns, Word* spare) {
  if (columns % 8 == 0) {
    zip_eighths<Isa, forwards ? 8 : 1, forwards>(row, columns, spare);
    return zip_eighths < Isa, forwards ? 1 : 8, forwards > (spare, columns, row);
  }
  [&]<int... round>(std::integer_sequence<int, round...>) {
    (zip<Isa, (forwards ? 32 >> round : 1 << round), forwards>(
         round % 2 == 0 ? row : spare, columns, round % 2 == 0 ? spare : row),
     ...);
  }
  (std::make_integer_sequence<int, 6>());
}

/// Gives each lane of `to` the words of one of `rows`, or zeros for a null one. It writes up to a
/// whole number of squares.
template <class Isa>
void interleave_rows(const Word* const* rows, std::ptrdiff_t words, Word* to) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  for (std::ptrdiff_t x = 0; x < words; x += lanes) {
    Vectors<Isa, lanes> square;
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) {
      square.at[i] = Isa::broadcast(0);
      if (rows[i] == nullptr) continue;
      square.at[i] = x + lanes <= words
                         ? Isa::load(rows[i] + x)
                         : Isa::load_lanes(rows[i] + x, (1U << (words - x)) - 1, square.at[i]);
    }
    transpose_lanes<Isa>(square);
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) Isa::store(to + (x + i) * lanes, square.at[i]);
  }
}

/// Fills `row` so that its first strip begins at cell `start` of the ring. `spare` has room for the
/// columns and a square of vectors more, and two besides.
template <class Isa>
void pack_strips(const StripSources& sources, std::ptrdiff_t start, const StripShape& shape,
                 Word* row, Word* spare) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  const auto [ring, columns, strips] = shape;
  const std::ptrdiff_t width = sources.width;
  // Puts 64 cells at `x`, and zeros after them.
  const auto append = [=](std::ptrdiff_t x, auto cells) LANELIFE_INLINE_LAMBDA {
    Word* word = spare + (x >> 6) * lanes;
    const auto shift = static_cast<int>(x & 63);
    Isa::store(word, (Isa::load(word) & Isa::broadcast((Word{1} << shift) - 1)) | cells << shift);
    Isa::store(word + lanes, cells >> 1 >> (63 - shift));
  };
  interleave_rows<Isa>(sources.rows, (width + 63) / 64, spare);
  append(width, Isa::load(sources.beyond_right));
  if (ring == width + 128) append(width + 64, Isa::load(sources.beyond_left));
  append(ring, Isa::load(spare));  // So that a word can be read across the join.

  for (std::ptrdiff_t column = 0, x = start; column < columns; ++column) {
    const Word* word = spare + (x >> 6) * lanes;
    const auto shift = static_cast<int>(x & 63);
    Isa::store(row + column * lanes, Isa::load(word) >> shift | Isa::load(word + lanes)
                                                                    << 1 << (63 - shift));
    x += x + 64 < ring ? 64 : 64 - ring;
  }
  zip_row<Isa, true>(row, columns, spare);
}

/// The reverse, from cell 0, which overwrites `row` and reads up to a square of vectors past it. A
/// target may be null. Bits past its `width` are kept.
template <class Isa>
void unpack_strips(Word* row, std::ptrdiff_t columns, Word* const* targets, std::ptrdiff_t width,
                   Word* spare) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  zip_row<Isa, false>(row, columns, spare);

  const std::ptrdiff_t words = width / 64;
  for (std::ptrdiff_t x = 0; x < words; x += lanes) {
    Vectors<Isa, lanes> square;
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) square.at[i] = Isa::load(row + (x + i) * lanes);
    transpose_lanes<Isa>(square);
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) {
      if (targets[i] == nullptr) continue;
      x + lanes <= words ? Isa::store(targets[i] + x, square.at[i])
                         : Isa::store_lanes(targets[i] + x, (1U << (words - x)) - 1, square.at[i]);
    }
  }
  const Word tail = (Word{1} << width % 64) - 1;
  for (int i = 0; i < lanes && tail != 0; ++i) {
    if (targets[i] == nullptr) continue;
    targets[i][words] = (targets[i][words] & ~tail) | (row[words * lanes + i] & tail);
  }
}

}  // namespace lanelife::kernel
