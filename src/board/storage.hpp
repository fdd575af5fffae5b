// Helpers on whole boards that the library shares but does not publish.
#pragma once

#include <cstdint>

#include <lanelife/board.hpp>
#include <lanelife/soup.hpp>

namespace lanelife {

/// What a Board of this size takes, or the largest value if that overflows.
std::uint64_t board_bytes(Size size);

/// Throws unless both sides are from 1 to max_coordinate.
void require_board_size(Size size);

/// The smallest box around both.
Box enclosing(Box a, Box b);

/// Where both are. If they are apart, its sides are the wrong way round.
Box overlap(Box a, Box b);

[[noreturn]] void throw_near_last_coordinate();

/// Copies the cells of `area` so that its corner lands on `corner`. Both ends must be in range.
void copy_cells(ConstBoardView from, Box area, BoardView to, Point corner);

/// Fills `board` with the rows of a soup from `first_row` down.
void fill_soup_rows(BoardView board, std::int64_t first_row, const SoupOptions& options);

}  // namespace lanelife
