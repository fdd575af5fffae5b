// Ranges of bits in a row of words, lowest bit first. None touches a word outside its range.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace lanelife::bits {

/// The lowest `count` bits, for a count from 1 to 64.
constexpr std::uint64_t low_mask(std::int64_t count) { return ~std::uint64_t{0} >> (64 - count); }

/// The bits of a row's last word that hold cells.
constexpr std::uint64_t tail_mask(std::int64_t width) { return low_mask((width - 1) % 64 + 1); }

/// The remainder that is never negative: where `position` falls on a ring.
constexpr std::int64_t wrap(std::int64_t position, std::int64_t length) {
  const std::int64_t remainder = position % length;
  return remainder < 0 ? remainder + length : remainder;
}

/// `fresh` where `mask` is set, and `old` elsewhere.
constexpr std::uint64_t merge(std::uint64_t old, std::uint64_t fresh, std::uint64_t mask) {
  return old ^ ((old ^ fresh) & mask);
}

/// Between a word and the one whose bytes lie in memory from the lowest to the highest.
constexpr std::uint64_t little_endian(std::uint64_t word) {
  return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

/// Bit i becomes bit 63 - i.
constexpr std::uint64_t reversed(std::uint64_t word) {
  word = __builtin_bswap64(word);
  word = merge(word << 4, word >> 4, 0x0F0F'0F0F'0F0F'0F0F);
  word = merge(word << 2, word >> 2, 0x3333'3333'3333'3333);
  return merge(word << 1, word >> 1, 0x5555'5555'5555'5555);
}

/// The set bits. Compilers know this for a popcount, and use the instruction if the build has one.
/// If it has none, std::popcount would be a call.
constexpr int population(std::uint64_t word) {
  word -= word >> 1 & 0x5555'5555'5555'5555;
  word = (word & 0x3333'3333'3333'3333) + (word >> 2 & 0x3333'3333'3333'3333);
  word = (word + (word >> 4)) & 0x0F0F'0F0F'0F0F'0F0F;
  return static_cast<int>(word * 0x0101'0101'0101'0101 >> 56);
}

inline bool get(const std::uint64_t* row, std::int64_t x) {
  return (row[x >> 6] >> (x & 63) & 1) != 0;
}

inline void set(std::uint64_t* row, std::int64_t x, bool alive) {
  row[x >> 6] = merge(row[x >> 6], alive ? ~std::uint64_t{0} : 0, std::uint64_t{1} << (x & 63));
}

/// `count` bits from `x`, for a count from 1 to 64.
inline std::uint64_t read(const std::uint64_t* row, std::int64_t x, std::int64_t count) {
  const std::int64_t shift = x & 63;
  std::uint64_t field = row[x >> 6] >> shift;
  // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): a field that spills has a shift over 0.
  if (shift + count > 64) field |= row[(x >> 6) + 1] << (64 - shift);
  return field & low_mask(count);
}

/// Calls visit(first, length) for each unbroken run of set bits.
inline void for_each_run(std::uint64_t word, const auto& visit) {
  while (word != 0) {
    const int first = std::countr_zero(word);
    const int length = std::countr_one(word >> first);
    visit(first, length);
    word &= ~low_mask(first + length);
  }
}

/// Writes `count` bits from `x`, asking `source(done, n)` for the next n, a word at a time.
inline void write(std::uint64_t* row, std::int64_t x, std::int64_t count, auto source) {
  for (std::int64_t done = 0; done < count;) {
    const std::int64_t shift = (x + done) & 63;
    const std::int64_t part = std::min(count - done, 64 - shift);
    std::uint64_t& word = row[(x + done) >> 6];
    word = merge(word, source(done, part) << shift, low_mask(part) << shift);
    done += part;
  }
}

inline void fill(std::uint64_t* row, std::int64_t x, std::int64_t count) {
  write(row, x, count, [](std::int64_t, std::int64_t) { return ~std::uint64_t{0}; });
}

/// The two ranges must not overlap.
inline void copy(const std::uint64_t* from, std::int64_t from_x, std::uint64_t* to,
                 std::int64_t to_x, std::int64_t count) {
  write(to, to_x, count,
        [&](std::int64_t done, std::int64_t part) { return read(from, from_x + done, part); });
}

/// The same, with the last bit of `from`'s range first.
inline void copy_reversed(const std::uint64_t* from, std::int64_t from_x, std::uint64_t* to,
                          std::int64_t to_x, std::int64_t count) {
  write(to, to_x, count, [&](std::int64_t done, std::int64_t part) {
    return reversed(read(from, from_x + count - done - part, part)) >> (64 - part);
  });
}

}  // namespace lanelife::bits
