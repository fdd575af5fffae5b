#include <lanelife/edit.hpp>

#include <functional>

#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/operations.hpp"
#include "board/storage.hpp"
#include "kernels/list.hpp"

namespace lanelife {
namespace {

using Word = std::uint64_t;

const Word* end_of(const auto& board) {
  return board.row(board.height() - 1) + words_per_row(board.width());
}

/// Whether pasting could write a word of the pattern before it has read it.
bool overwrites(const ConstBoardView& pattern, const BoardView& board, Point corner) {
  if (pattern.data() == board.data() && pattern.stride() == board.stride() && corner == Point{}) {
    return false;  // Each word meets only itself.
  }
  return std::less{}(pattern.data(), end_of(board)) && std::less{}(board.data(), end_of(pattern));
}

/// Pastes by shifting, unless the pattern's words line up with the board's.
void blend(kernel::BoardOperations::Combine lined_up, const ConstBoardView& pattern,
           const BoardView& board, Point corner, auto combine) {
  if (corner.x % 64 == 0) {
    return lined_up(kernel_cells(pattern), board.row(corner.y) + corner.x / 64,
                    static_cast<std::ptrdiff_t>(board.stride()));
  }
  for (std::int64_t y = 0; y < pattern.height(); ++y) {
    const Word* const from = pattern.row(y);
    Word* const row = board.row(corner.y + y);
    bits::write(row, corner.x, pattern.width(), [&](auto done, auto count) {
      return combine(bits::read(row, corner.x + done, count), bits::read(from, done, count));
    });
  }
}

BoardView combine_into(const BoardView& board, const ConstBoardView& other, PasteMode mode) {
  if (board.size() != other.size()) {
    throw Error(ErrorCode::invalid_argument, "a boolean operator needs boards of one size, not " +
                                                 to_string(board.size()) + " and " +
                                                 to_string(other.size()));
  }
  paste(kernel::default_operations(), other, board, {}, mode);
  return board;
}

Board combined(ConstBoardView a, ConstBoardView b, PasteMode mode) {
  Board result(a);
  combine_into(result, b, mode);
  return result;
}

}  // namespace

void paste(const kernel::BoardOperations& operations, const ConstBoardView& pattern,
           const BoardView& board, Point corner, PasteMode mode) {
  const Box corners{0, 0, board.width() - pattern.width(), board.height() - pattern.height()};
  if (!corners.contains(corner)) {
    throw Error(ErrorCode::invalid_argument, "a " + to_string(pattern.size()) + " pattern at " +
                                                 to_string(corner) + " does not fit a " +
                                                 to_string(board.size()) + " board");
  }
  std::optional<Board> copy;
  std::optional<ConstBoardView> copied;
  if (overwrites(pattern, board, corner)) copied = copy.emplace(pattern);
  with_operator(mode, [&](auto combine) {
    blend(operations.combine[static_cast<int>(mode)], copied ? *copied : pattern, board, corner,
          combine);
  });
}

void throw_unknown_mode(PasteMode mode) {
  throw Error(ErrorCode::invalid_argument,
              "there is no paste mode " + std::to_string(static_cast<int>(mode)));
}

void paste(ConstBoardView pattern, BoardView board, Point corner, PasteMode mode) {
  paste(kernel::default_operations(), pattern, board, corner, mode);
}

Board cropped(ConstBoardView board, Box area) {
  const bool empty = is_empty(area);
  if (empty || !Box::at({}, board.size()).contains(area)) {
    throw Error(ErrorCode::invalid_argument,
                "the area from " + to_string(area.corner()) + " to " +
                    to_string(Point{area.right, area.bottom}) +
                    (empty ? " is empty" : " goes off the " + to_string(board.size()) + " board"));
  }
  Board result(area.size());
  copy_cells(board, area, result, {});
  return result;
}

void invert(const kernel::BoardOperations& operations, const BoardView& board) {
  operations.combine[static_cast<int>(kernel::Combination::invert)](
      kernel_cells(board), board.data(), static_cast<std::ptrdiff_t>(board.stride()));
}

void invert(BoardView board) { invert(kernel::default_operations(), board); }

BoardView operator&=(BoardView board, ConstBoardView other) {
  return combine_into(board, other, PasteMode::bit_and);
}
BoardView operator|=(BoardView board, ConstBoardView other) {
  return combine_into(board, other, PasteMode::bit_or);
}
BoardView operator^=(BoardView board, ConstBoardView other) {
  return combine_into(board, other, PasteMode::bit_xor);
}
BoardView operator-=(BoardView board, ConstBoardView other) {
  return combine_into(board, other, PasteMode::and_not);
}

Board operator&(ConstBoardView a, ConstBoardView b) { return combined(a, b, PasteMode::bit_and); }
Board operator|(ConstBoardView a, ConstBoardView b) { return combined(a, b, PasteMode::bit_or); }
Board operator^(ConstBoardView a, ConstBoardView b) { return combined(a, b, PasteMode::bit_xor); }
Board operator-(ConstBoardView a, ConstBoardView b) { return combined(a, b, PasteMode::and_not); }

Board operator~(ConstBoardView board) {
  Board result(board);
  invert(result);
  return result;
}

}  // namespace lanelife
