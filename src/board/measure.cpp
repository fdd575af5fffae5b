// Questions about a board's cells. A view may hold anything past its width, so each masks the tail.
#include <algorithm>
#include <array>
#include <bit>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <lanelife/board.hpp>

#include "board/bits.hpp"

namespace lanelife {
namespace {

/// A row as its whole words and its masked last word.
struct MaskedRow {
  std::span<const std::uint64_t> body;
  std::uint64_t tail;

  MaskedRow(ConstBoardView board, std::int64_t y)
      : body(board.row(y), words_per_row(board.width()) - 1),
        tail(board.row(y)[body.size()] & bits::tail_mask(board.width())) {}

  [[nodiscard]] std::uint64_t word(std::size_t index) const {
    return index < body.size() ? body[index] : tail;
  }
};

}  // namespace

std::uint64_t population(ConstBoardView board) {
  std::uint64_t alive = 0;
  for (std::int64_t y = 0; y < board.height(); ++y) {
    const MaskedRow row(board, y);
    for (const std::uint64_t word : row.body) alive += std::popcount(word);
    alive += std::popcount(row.tail);
  }
  return alive;
}

std::optional<Box> bounding_box(ConstBoardView board) {
  Box box{board.width(), board.height(), -1, -1};
  const std::size_t words = words_per_row(board.width());
  for (std::int64_t y = 0; y < board.height(); ++y) {
    const MaskedRow row(board, y);
    std::size_t first = 0;
    while (first < words && row.word(first) == 0) ++first;
    if (first == words) continue;
    std::size_t last = words - 1;
    while (row.word(last) == 0) --last;

    const auto left = static_cast<std::int64_t>(first * 64 + std::countr_zero(row.word(first)));
    const auto right = static_cast<std::int64_t>(last * 64 + 63 - std::countl_zero(row.word(last)));
    box = {std::min(box.left, left), std::min(box.top, y), std::max(box.right, right), y};
  }
  return box.bottom < 0 ? std::nullopt : std::optional(box);
}

std::uint64_t hash(ConstBoardView board) {
  static_assert(std::endian::native == std::endian::little, "the hash is of little-endian words");
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  const std::array size{board.width(), board.height()};
  XXH3_64bits_update(&state, size.data(), sizeof size);
  for (std::int64_t y = 0; y < board.height(); ++y) {
    const MaskedRow row(board, y);
    XXH3_64bits_update(&state, row.body.data(), row.body.size_bytes());
    XXH3_64bits_update(&state, &row.tail, sizeof row.tail);
  }
  return XXH3_64bits_digest(&state);
}

bool operator==(ConstBoardView a, ConstBoardView b) {
  if (a.size() != b.size()) return false;
  for (std::int64_t y = 0; y < a.height(); ++y) {
    const MaskedRow row_a(a, y);
    const MaskedRow row_b(b, y);
    if (row_a.tail != row_b.tail) return false;
    if (!std::equal(row_a.body.begin(), row_a.body.end(), row_b.body.begin())) return false;
  }
  return true;
}

}  // namespace lanelife
