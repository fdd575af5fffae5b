// Questions about a board's cells.
#include <array>
#include <bit>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <lanelife/board.hpp>

#include "board/bits.hpp"
#include "board/operations.hpp"
#include "kernels/list.hpp"

namespace lanelife {
namespace {

// If g++ 12 inlines this for one word, it warns of the code for long inputs, which cannot run.
[[gnu::noinline]] void add_to_hash(XXH3_state_t& state, std::span<const std::uint64_t> words) {
  if constexpr (std::endian::native == std::endian::little) {
    XXH3_64bits_update(&state, words.data(), words.size_bytes());
  } else {
    for (std::uint64_t word : words) {
      word = bits::little_endian(word);
      XXH3_64bits_update(&state, &word, sizeof word);
    }
  }
}

}  // namespace

std::uint64_t population(const kernel::BoardOperations& operations, const ConstBoardView& board) {
  return operations.population(kernel_cells(board));
}

std::optional<Box> bounding_box(const kernel::BoardOperations& operations,
                                const ConstBoardView& board) {
  const kernel::LiveBox box = operations.bounding_box(kernel_cells(board));
  if (box.bottom < box.top) return std::nullopt;
  return Box{box.left, box.top, box.right, box.bottom};
}

bool are_equal(const kernel::BoardOperations& operations, const ConstBoardView& a,
               const ConstBoardView& b) {
  return a.size() == b.size() &&
         operations.are_equal(kernel_cells(a), b.data(), static_cast<std::ptrdiff_t>(b.stride()));
}

std::uint64_t population(ConstBoardView board) {
  return population(kernel::default_operations(), board);
}

std::optional<Box> bounding_box(ConstBoardView board) {
  return bounding_box(kernel::default_operations(), board);
}

bool operator==(ConstBoardView a, ConstBoardView b) {
  return are_equal(kernel::default_operations(), a, b);
}

std::uint64_t hash(ConstBoardView board) {
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  add_to_hash(state, std::array{static_cast<std::uint64_t>(board.width()),
                                static_cast<std::uint64_t>(board.height())});
  const std::size_t last = words_per_row(board.width()) - 1;
  for (std::int64_t y = 0; y < board.height(); ++y) {
    // A view may hold anything past its width.
    const std::uint64_t tail = board.row(y)[last] & bits::tail_mask(board.width());
    add_to_hash(state, {board.row(y), last});
    add_to_hash(state, {&tail, 1});
  }
  return XXH3_64bits_digest(&state);
}

}  // namespace lanelife
