// Helpers on whole boards that the library shares but does not publish.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include <lanelife/board.hpp>
#include <lanelife/edit.hpp>
#include <lanelife/soup.hpp>

namespace lanelife {

inline constexpr Box whole_plane{-max_coordinate, -max_coordinate, max_coordinate, max_coordinate};

/// What a Board of this size takes, or the largest value if that overflows.
std::uint64_t board_bytes(Size size);

/// Throws unless both sides are from 1 to max_coordinate.
void require_board_size(Size size);

/// Throws unless so many bytes, in rows that are `stride` apart, hold one for each cell.
void require_enough_bytes(std::size_t bytes, std::size_t stride, Size size);

/// Whether a board over `box` takes less memory than a list of `population` points.
bool is_crowded(Box box, std::uint64_t population);

/// The smallest box around both.
Box enclosing(Box a, Box b);

/// Where both are. If they are apart, its sides are the wrong way round.
Box overlap(Box a, Box b);

constexpr bool is_empty(Box box) { return box.right < box.left || box.bottom < box.top; }

[[noreturn]] void throw_near_last_coordinate();
[[noreturn]] void throw_off_the_plane();
[[noreturn]] void throw_unknown_mode(PasteMode mode);

/// Calls use(combine), where combine(old, fresh) is what pasting in this mode makes of two words.
void with_operator(PasteMode mode, const auto& use) {
  switch (mode) {
    case PasteMode::copy:
      return use([](std::uint64_t /*old*/, std::uint64_t fresh) { return fresh; });
    case PasteMode::bit_and:
      return use(std::bit_and{});
    case PasteMode::bit_or:
      return use(std::bit_or{});
    case PasteMode::bit_xor:
      return use(std::bit_xor{});
    case PasteMode::and_not:
      return use([](std::uint64_t old, std::uint64_t fresh) { return old & ~fresh; });
  }
  throw_unknown_mode(mode);
}

/// Copies the cells of `area` so that its corner lands on `corner`. Both ends must be in range.
void copy_cells(ConstBoardView from, Box area, BoardView to, Point corner);

/// Fills `board` with the rows of a soup from `first_row` down.
void fill_soup_rows(BoardView board, std::int64_t first_row, const SoupOptions& options);

}  // namespace lanelife
