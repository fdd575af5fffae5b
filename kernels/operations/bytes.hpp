// Between a byte for each cell and packed rows. An instruction set may convert 64 bytes at once.
// The others, and all of them on short rows, use the compiler's own vectors of 16 bytes.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::kernel {

/// The word whose bytes lie in memory from this one's lowest to its highest.
LANELIFE_INLINE constexpr Word lowest_byte_first(Word word) {
  return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

using Bytes16 [[gnu::vector_size(16)]] = std::uint8_t;
using Pairs8 [[gnu::vector_size(16)]] = std::uint16_t;
using Quads4 [[gnu::vector_size(16)]] = std::uint32_t;
using Words2 [[gnu::vector_size(16)]] = Word;

/// Bit i % 8 in byte i.
inline constexpr Word own_bit_of_bytes = lowest_byte_first(0x8040'2010'0804'0201);

/// Bit i is set if byte i of the 16 is zero.
LANELIFE_INLINE Word zeros_of_16(const std::uint8_t* bytes) {
  Bytes16 cells;
  __builtin_memcpy(&cells, bytes, 16);
#ifdef __SSE2__
  using Chars [[gnu::vector_size(16)]] = char;
  return static_cast<unsigned>(__builtin_ia32_pmovmskb128(reinterpret_cast<Chars>(cells == 0)));
#else
  constexpr Word sum_into_top_byte = 0x0101'0101'0101'0101;
  const Words2 halves = reinterpret_cast<Words2>(cells == 0) & own_bit_of_bytes;
  return halves[0] * sum_into_top_byte >> 56 | halves[1] * sum_into_top_byte >> 56 << 8;
#endif
}

/// Stores the 16 cells of a word from 16 * quarter. Each shuffle is one instruction:
///
///   a b c d ...  ->  a a b b c c d d ...  ->  aaaa bbbb cccc dddd  ->  aaaaaaaa bbbbbbbb
template <int quarter>
LANELIFE_INLINE void unpack_quarter(Word word, std::uint8_t* bytes) {
  constexpr int p = quarter / 2 * 4;
  constexpr int q = quarter % 2 * 2;
  const auto once = reinterpret_cast<Bytes16>(Words2{lowest_byte_first(word), 0});
  const auto twice = reinterpret_cast<Pairs8>(
      LANELIFE_SHUFFLE(once, once, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7));
  const auto four_times = reinterpret_cast<Quads4>(
      LANELIFE_SHUFFLE(twice, twice, p, p, p + 1, p + 1, p + 2, p + 2, p + 3, p + 3));
  const auto eight_times =
      reinterpret_cast<Words2>(LANELIFE_SHUFFLE(four_times, four_times, q, q, q + 1, q + 1));
  const auto own_bits = reinterpret_cast<Bytes16>(eight_times & own_bit_of_bytes);
  const Bytes16 cells = reinterpret_cast<Bytes16>(own_bits == 0) + 1;
  __builtin_memcpy(bytes + std::ptrdiff_t{16} * quarter, &cells, 16);
}

/// Up to 64 cells. Bits past `count` are arbitrary.
LANELIFE_INLINE Word pack_some(const std::uint8_t* bytes, std::ptrdiff_t count) {
  Word dead = 0;
  if (count < 16) {
    for (std::ptrdiff_t x = 0; x < count; ++x) dead |= Word{bytes[x] == 0} << x;
    return ~dead;
  }
  // The last vector overlaps the one before it, so as not to read past the row.
  for (std::ptrdiff_t x = 0; x < count - 16; x += 16) dead |= zeros_of_16(bytes + x) << x;
  return ~(dead | zeros_of_16(bytes + count - 16) << (count - 16));
}

LANELIFE_INLINE void unpack_some(Word word, std::uint8_t* bytes, std::ptrdiff_t count) {
  if (count < 16) {
    for (std::ptrdiff_t x = 0; x < count; ++x) bytes[x] = word >> x & 1;
    return;
  }
  for (std::ptrdiff_t x = 0; x < count - 16; x += 16) unpack_quarter<0>(word >> x, bytes + x);
  unpack_quarter<0>(word >> (count - 16), bytes + count - 16);
}

template <class Isa>
LANELIFE_INLINE Word pack_word(const std::uint8_t* bytes) {
  if constexpr (requires { Isa::nonzero_of_64(bytes); }) {
    return Isa::nonzero_of_64(bytes);
  } else {
    return ~(zeros_of_16(bytes) | zeros_of_16(bytes + 16) << 16 | zeros_of_16(bytes + 32) << 32 |
             zeros_of_16(bytes + 48) << 48);
  }
}

template <class Isa>
LANELIFE_INLINE void unpack_word(Word word, std::uint8_t* bytes) {
  if constexpr (requires { Isa::store_bits_as_bytes(word, bytes); }) {
    Isa::store_bits_as_bytes(word, bytes);
  } else {
    unpack_quarter<0>(word, bytes);
    unpack_quarter<1>(word, bytes);
    unpack_quarter<2>(word, bytes);
    unpack_quarter<3>(word, bytes);
  }
}

/// How a conversion goes through the rows.
template <class Isa>
struct ByteRows {
  std::ptrdiff_t rows;
  std::ptrdiff_t words;  ///< Whole ones in a row.
  std::ptrdiff_t tail;   ///< The cells after those.
  /// The first rows, whose tails are converted as whole words. Those run on into the next rows'
  /// bytes, so there must be no gaps between rows.
  std::ptrdiff_t running_on = 0;

  LANELIFE_INLINE ByteRows(std::ptrdiff_t width, std::ptrdiff_t height, std::ptrdiff_t stride,
                           std::ptrdiff_t byte_stride)
      : rows(height), words(width >> 6), tail(width & 63) {
    if (byte_stride != width) return;
    if (tail == 0 && stride == words) {
      words *= rows;
      rows = 1;
    } else if (tail != 0 && (tail < 16 || Isa::lanes > 2)) {
      running_on = rows;
      for (std::ptrdiff_t left = tail; left < 64 && running_on > 0; left += width) --running_on;
    }
  }
};

template <class Isa>
void pack_bytes(const ByteCells& bytes, Word* board, std::ptrdiff_t stride) {
  const ByteCells cells = bytes;
  const ByteRows<Isa> shape(cells.width, cells.height, stride, cells.stride);
  const Word past_width = ~Word{0} << shape.tail;
  const auto pack_rows = [&](std::ptrdiff_t top, std::ptrdiff_t end,
                             auto pack_tail) LANELIFE_INLINE_LAMBDA {
    const auto finish = [&](const std::uint8_t* from, Word* to) LANELIFE_INLINE_LAMBDA {
      *to = (*to & past_width) | (pack_tail(from) & ~past_width);
    };
    if (shape.words == 0) {  // Starting the loop below would take longer than such a row.
      for (std::ptrdiff_t y = top; y < end; ++y)
        finish(cells.first + y * cells.stride, board + y * stride);
      return;
    }
    for (std::ptrdiff_t y = top; y < end; ++y) {
      const std::uint8_t* from = cells.first + y * cells.stride;
      Word* to = board + y * stride;
      for (const Word* const last = to + shape.words; to != last; from += 64) {
        *to++ = pack_word<Isa>(from);
      }
      if (shape.tail != 0) finish(from, to);
    }
  };
  pack_rows(0, shape.running_on,
            [](const std::uint8_t* from) LANELIFE_INLINE_LAMBDA { return pack_word<Isa>(from); });
  pack_rows(shape.running_on, shape.rows, [&](const std::uint8_t* from) LANELIFE_INLINE_LAMBDA {
    return pack_some(from, shape.tail);
  });
}

template <class Isa>
void unpack_bytes(const Cells& board, std::uint8_t* bytes, std::ptrdiff_t byte_stride) {
  const Cells cells = board;
  const ByteRows<Isa> shape(cells.width, cells.height, cells.stride, byte_stride);
  const auto unpack_rows = [&](std::ptrdiff_t top, std::ptrdiff_t end,
                               auto unpack_tail) LANELIFE_INLINE_LAMBDA {
    if (shape.words == 0) {
      for (std::ptrdiff_t y = top; y < end; ++y)
        unpack_tail(cells.first[y * cells.stride], bytes + y * byte_stride);
      return;
    }
    for (std::ptrdiff_t y = top; y < end; ++y) {
      const Word* from = cells.first + y * cells.stride;
      std::uint8_t* to = bytes + y * byte_stride;
      for (const Word* const last = from + shape.words; from != last; to += 64) {
        unpack_word<Isa>(*from++, to);
      }
      if (shape.tail != 0) unpack_tail(*from, to);
    }
  };
  unpack_rows(0, shape.running_on, [](Word word, std::uint8_t* to) LANELIFE_INLINE_LAMBDA {
    unpack_word<Isa>(word, to);
  });
  unpack_rows(shape.running_on, shape.rows,
              [&](Word word, std::uint8_t* to)
                  LANELIFE_INLINE_LAMBDA { unpack_some(word, to, shape.tail); });
}

}  // namespace lanelife::kernel
