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
    if (odd == 0) {
      const auto a = at(forwards ? x : 2 * x);
      const auto b = at(forwards ? x + half : 2 * x + 1);
      put(forwards ? 2 * x : x, a, b << bits);
      put(forwards ? 2 * x + 1 : x + half, a >> bits, b);
    } else if (forwards) {
      put(2 * x, at(x), at(x + half));
      put(2 * x + 1, at(x) >> bits, at(x + half + 1) << bits);
    } else {
      put(x, at(2 * x), at(2 * x + 1) << bits);
      put(x + half + 1, at(2 * x + 1) >> bits, at(2 * x + 2));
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
    return zip_eighths<Isa, (forwards ? 1 : 8), forwards>(spare, columns, row);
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

/// Overwrites up to a square of vectors past `row`. `spare` has room for the columns.
template <class Isa>
void pack_strips(const StripSources& sources, const StripShape& shape, Word* row, Word* spare) {
  // Puts 64 cells at `x`, and zeros after them.
  const auto append = [=](std::ptrdiff_t x, auto cells) LANELIFE_INLINE_LAMBDA {
    Word* word = row + x / 64 * Isa::lanes;
    const auto shift = static_cast<int>(x % 64);
    Isa::store(word, (Isa::load(word) & Isa::broadcast((Word{1} << shift) - 1)) | cells << shift);
    Isa::store(word + Isa::lanes, cells >> 1 >> (63 - shift));
  };
  interleave_rows<Isa>(sources.rows, (sources.width + 63) / 64, row);
  if (shape.cells != sources.width) {
    append(sources.width, Isa::load(sources.beyond_right));
    append(sources.width + 64, Isa::load(sources.beyond_left));
  }
  // What the last strip runs on into.
  if (shape.cells % 64 != 0)
    append(shape.cells, shape.is_ring ? Isa::load(row) : Isa::broadcast(0));
  zip_row<Isa, true>(row, shape.columns, spare);
}

/// The reverse, which overwrites `row` and reads up to a square of vectors past it. A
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
