// Boards made by moving another board's cells.
#include <lanelife/transform.hpp>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "runtime/memory.hpp"

namespace lanelife {
namespace {

/// One of the eight symmetries of a square: a transposition, and then flips.
struct Symmetry {
  bool transposes = false;
  bool flips_x = false;
  bool flips_y = false;

  [[nodiscard]] Size size_after(Size size) const {
    return transposes ? Size{size.height, size.width} : size;
  }
};

Symmetry flipping(Flip flip) {
  if (flip != Flip::left_right && flip != Flip::top_bottom) {
    throw Error(ErrorCode::invalid_argument,
                "there is no flip " + std::to_string(static_cast<int>(flip)));
  }
  return {false, flip == Flip::left_right, flip == Flip::top_bottom};
}

Symmetry turning(int quarter_turns) {
  const std::int64_t turns = bits::wrap(quarter_turns, 4);
  return {turns % 2 == 1, turns == 1 || turns == 2, turns >= 2};
}

/// Swaps the off-diagonal quarters of the square, then those of each quarter, and so on.
void transpose_square(std::array<std::uint64_t, 64>& rows) {
  for (int half = 32; half > 0; half /= 2) {
    const std::uint64_t left_halves = ~std::uint64_t{0} / ((std::uint64_t{1} << half) + 1);
    for (int y = 0; y < 64; ++y) {
      if ((y & half) != 0) continue;
      const std::uint64_t differences = (rows[y] >> half ^ rows[y + half]) & left_halves;
      rows[y] ^= differences << half;
      rows[y + half] ^= differences;
    }
  }
}

Board transformed(ConstBoardView board, Symmetry symmetry) {
  if (symmetry.transposes)
    return transformed(transposed(board), {false, symmetry.flips_x, symmetry.flips_y});
  Board result(board.size());
  const auto copy_row = symmetry.flips_x ? bits::copy_reversed : bits::copy;
  for (std::int64_t y = 0; y < board.height(); ++y) {
    copy_row(board.row(symmetry.flips_y ? board.height() - 1 - y : y), 0, result.row(y), 0,
             board.width());
  }
  return result;
}

/// Cells that lie far apart are moved one by one, and sorted into reading order again.
CellSet transformed(const CellSet& cells, Symmetry symmetry) {
  const std::optional<Box> box = cells.bounding_box();
  if (!box) return {};
  const Size size = symmetry.size_after(box->size());
  if (size.width - 1 > max_coordinate - box->left || size.height - 1 > max_coordinate - box->top) {
    throw_off_the_plane();
  }
  const std::uint64_t alive = cells.population();
  if (is_crowded(*box, alive)) {
    return CellSet(transformed(cells.to_board(*box), symmetry), box->corner());
  }

  runtime::require_memory(runtime::saturating_product(alive, sizeof(Point)), 0, "the pattern");
  std::vector<Point> points;
  points.reserve(alive);
  cells.for_each_run([&](Point start, std::int64_t length) {
    for (std::int64_t i = 0; i < length; ++i) {
      Point cell = start + Point{i, 0} - box->corner();
      if (symmetry.transposes) std::swap(cell.x, cell.y);
      if (symmetry.flips_x) cell.x = size.width - 1 - cell.x;
      if (symmetry.flips_y) cell.y = size.height - 1 - cell.y;
      points.push_back(box->corner() + cell);
    }
  });
  std::ranges::sort(points, {}, [](Point cell) { return std::pair(cell.y, cell.x); });
  CellSet::Builder builder;
  for (const Point cell : points) builder.add_run(cell, 1);
  return std::move(builder).finish();
}

}  // namespace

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

Board transposed(ConstBoardView board) {
  Board result(Size{board.height(), board.width()});
  for (std::int64_t top = 0; top < board.height(); top += 64) {
    for (std::int64_t left = 0; left < board.width(); left += 64) {
      std::array<std::uint64_t, 64> square{};
      for (std::int64_t y = top; y < std::min(top + 64, board.height()); ++y) {
        square[y - top] = board.row(y)[left / 64];
      }
      transpose_square(square);
      for (std::int64_t x = left; x < std::min(left + 64, board.width()); ++x) {
        result.row(x)[top / 64] = square[x - left];
      }
    }
  }
  return result;
}

Board flipped(ConstBoardView board, Flip flip) { return transformed(board, flipping(flip)); }
Board turned(ConstBoardView board, int quarter_turns) {
  return transformed(board, turning(quarter_turns));
}

CellSet flipped(const CellSet& cells, Flip flip) { return transformed(cells, flipping(flip)); }
CellSet transposed(const CellSet& cells) { return transformed(cells, {.transposes = true}); }
CellSet turned(const CellSet& cells, int quarter_turns) {
  return transformed(cells, turning(quarter_turns));
}

}  // namespace lanelife
