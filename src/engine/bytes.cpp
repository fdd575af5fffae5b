// A kernel with wide vectors converts whole words. The rest is done here, 16 bytes at a time.
#include "engine/bytes.hpp"

#include <bit>
#include <cstring>
#include <string>

#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "runtime/memory.hpp"

namespace lanelife {
namespace {

static_assert(std::endian::native == std::endian::little, "vectors are viewed at several widths");

using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
using Quads [[gnu::vector_size(16)]] = std::uint32_t;
using TwoWords [[gnu::vector_size(16)]] = std::uint64_t;

constexpr std::int64_t vector_bytes = sizeof(Bytes);
constexpr Bytes own_bit = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

/// Bit i is set if byte i of the 16 is zero.
std::uint64_t dead_cells(const std::uint8_t* bytes) {
  Bytes cells;
  std::memcpy(&cells, bytes, vector_bytes);
#ifdef __SSE2__
  using Chars [[gnu::vector_size(16)]] = char;
  return static_cast<unsigned>(__builtin_ia32_pmovmskb128(std::bit_cast<Chars>(cells == 0)));
#else
  constexpr std::uint64_t sum_into_top_byte = 0x0101'0101'0101'0101;
  const auto halves = std::bit_cast<TwoWords>(std::bit_cast<Bytes>(cells == 0) & own_bit);
  return halves[0] * sum_into_top_byte >> 56 | halves[1] * sum_into_top_byte >> 56 << 8;
#endif
}

/// Up to 64 cells. Bits past `count` are arbitrary.
std::uint64_t pack_word(const std::uint8_t* bytes, std::int64_t count) {
  std::uint64_t dead = 0;
  if (count < vector_bytes) {
    for (std::int64_t x = 0; x < count; ++x) dead |= std::uint64_t{bytes[x] == 0} << x;
    return ~dead;
  }
  // The last vector overlaps the one before it, so as not to read past the row.
  for (std::int64_t x = 0; x < count - vector_bytes; x += vector_bytes)
    dead |= dead_cells(bytes + x) << x;
  return ~(dead | dead_cells(bytes + count - vector_bytes) << (count - vector_bytes));
}

/// Stores the 16 cells of a word from 16 * Quarter. Each shuffle is one instruction:
///
///   a b c d ...  ->  a a b b c c d d ...  ->  aaaa bbbb cccc dddd  ->  aaaaaaaa bbbbbbbb
template <int Quarter>
void unpack_quarter(std::uint64_t word, std::uint8_t* bytes) {
  using Pairs [[gnu::vector_size(16)]] = std::uint16_t;
  constexpr int p = Quarter / 2 * 4;
  constexpr int q = Quarter % 2 * 2;
  const auto once = std::bit_cast<Bytes>(TwoWords{word, 0});
  const auto twice = std::bit_cast<Pairs>(
      __builtin_shufflevector(once, once, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7));
  const auto four_times = std::bit_cast<Quads>(
      __builtin_shufflevector(twice, twice, p, p, p + 1, p + 1, p + 2, p + 2, p + 3, p + 3));
  const auto eight_times =
      std::bit_cast<Bytes>(__builtin_shufflevector(four_times, four_times, q, q, q + 1, q + 1));
  const Bytes cells = std::bit_cast<Bytes>((eight_times & own_bit) == 0) + 1;
  std::memcpy(bytes + vector_bytes * Quarter, &cells, vector_bytes);
}

void unpack_word(std::uint64_t word, std::uint8_t* bytes) {
  unpack_quarter<0>(word, bytes);
  unpack_quarter<1>(word, bytes);
  unpack_quarter<2>(word, bytes);
  unpack_quarter<3>(word, bytes);
}

void unpack_tail(std::uint64_t word, std::uint8_t* bytes, std::int64_t count) {
  if (count < vector_bytes) {
    for (std::int64_t x = 0; x < count; ++x) bytes[x] = word >> x & 1;
    return;
  }
  for (std::int64_t x = 0; x < count - vector_bytes; x += vector_bytes)
    unpack_quarter<0>(word >> x, bytes + x);
  unpack_quarter<0>(word >> (count - vector_bytes), bytes + count - vector_bytes);
}

void pack_words(const std::uint8_t* bytes, std::ptrdiff_t words, std::uint64_t* row) {
  for (std::ptrdiff_t i = 0; i < words; ++i) row[i] = pack_word(bytes + 64 * i, 64);
}

void unpack_words(const std::uint64_t* row, std::ptrdiff_t words, std::uint8_t* bytes) {
  for (std::ptrdiff_t i = 0; i < words; ++i) unpack_word(row[i], bytes + 64 * i);
}

bool converts_bytes(const engine::KernelEntry& entry) {
  return entry.kernel != nullptr && entry.kernel->pack_bytes != nullptr;
}

void require_enough_bytes(std::size_t bytes, std::size_t stride, Size size) {
  if (stride < static_cast<std::uint64_t>(size.width)) {
    throw Error(ErrorCode::invalid_argument, "a stride of " + std::to_string(stride) +
                                                 " bytes is too short for a row of " +
                                                 std::to_string(size.width) + " cells");
  }
  if (bytes <
      runtime::saturating_sum(runtime::saturating_product(stride, size.height - 1), size.width)) {
    throw Error(ErrorCode::invalid_argument, std::to_string(bytes) + " bytes with a stride of " +
                                                 std::to_string(stride) + " are too few for a " +
                                                 to_string(size) + " board");
  }
}

}  // namespace

void engine::pack_bytes(const KernelEntry& entry, std::span<const std::uint8_t> bytes,
                        std::size_t stride, BoardView board) {
  require_enough_bytes(bytes.size(), stride, board.size());
  const auto pack_whole = converts_bytes(entry) ? entry.kernel->pack_bytes : pack_words;
  const std::int64_t words = board.width() / 64;
  const std::int64_t tail = board.width() % 64;
  for (std::int64_t y = 0; y < board.height(); ++y) {
    const std::uint8_t* const from = bytes.data() + y * stride;
    std::uint64_t* const row = board.row(y);
    pack_whole(from, words, row);
    if (tail == 0) continue;
    row[words] = bits::merge(row[words], pack_word(from + 64 * words, tail), bits::low_mask(tail));
  }
}

void engine::unpack_bytes(const KernelEntry& entry, ConstBoardView board,
                          std::span<std::uint8_t> bytes, std::size_t stride) {
  require_enough_bytes(bytes.size(), stride, board.size());
  const auto unpack_whole = converts_bytes(entry) ? entry.kernel->unpack_bytes : unpack_words;
  const std::int64_t words = board.width() / 64;
  const std::int64_t tail = board.width() % 64;
  for (std::int64_t y = 0; y < board.height(); ++y) {
    const std::uint64_t* const row = board.row(y);
    std::uint8_t* const to = bytes.data() + y * stride;
    unpack_whole(row, words, to);
    if (tail != 0) unpack_tail(row[words], to + 64 * words, tail);
  }
}

void pack_bytes(std::span<const std::uint8_t> bytes, std::size_t stride, BoardView board) {
  engine::pack_bytes(engine::choose_kernel(""), bytes, stride, board);
}

void unpack_bytes(ConstBoardView board, std::span<std::uint8_t> bytes, std::size_t stride) {
  engine::unpack_bytes(engine::choose_kernel(""), board, bytes, stride);
}

}  // namespace lanelife
