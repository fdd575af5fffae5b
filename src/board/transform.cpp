// Boards made by moving another board's cells.
#include <lanelife/board.hpp>
#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"

namespace lanelife {

void copy_cells(ConstBoardView from, Box area, BoardView to, Point corner) {
  const Size size = area.size();
  for (std::int64_t y = 0; y < size.height; ++y) {
    bits::copy(from.row(area.top + y), area.left, to.row(corner.y + y), corner.x, size.width);
  }
}

Board centred(ConstBoardView pattern, Size size) {
  if (pattern.width() > size.width || pattern.height() > size.height) {
    throw Error(
        ErrorCode::invalid_argument,
        "a " + to_string(pattern.size()) + " pattern does not fit a " + to_string(size) + " board");
  }
  Board board(size);
  const Point corner{(size.width - pattern.width()) / 2, (size.height - pattern.height()) / 2};
  copy_cells(pattern, Box::at({}, pattern.size()), board, corner);
  return board;
}

Board rotated(ConstBoardView board, Point offset) {
  const auto [width, height] = board.size();
  const std::int64_t left = bits::wrap(offset.x, width);
  const std::int64_t up = bits::wrap(offset.y, height);
  Board result(board.size());
  for (std::int64_t y = 0; y < height; ++y) {
    const std::uint64_t* source = board.row((y + up) % height);
    bits::copy(source, left, result.row(y), 0, width - left);
    bits::copy(source, 0, result.row(y), width - left, left);
  }
  return result;
}

}  // namespace lanelife
