#pragma once

#include <cstdint>
#include <vector>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>

namespace lanelife::reference {

/// A byte for each cell of a board and of the ring around it, so x runs from -1 to the width.
class Grid {
 public:
  /// All zero.
  explicit Grid(Size size) : size_(size), cells_((size.width + 2) * (size.height + 2)) {}
  /// The board's cells, ringed by what its edges show.
  Grid(ConstBoardView board, const Edges& edges);

  [[nodiscard]] Size size() const { return size_; }
  std::uint8_t& operator()(std::int64_t x, std::int64_t y) { return cells_[index(x, y)]; }
  std::uint8_t operator()(std::int64_t x, std::int64_t y) const { return cells_[index(x, y)]; }

  /// Ring included, in reading order.
  std::vector<std::uint8_t>& cells() { return cells_; }

  /// How many of the eight cells around (x, y) are alive.
  [[nodiscard]] int neighbours(std::int64_t x, std::int64_t y) const {
    const Grid& at = *this;
    // clang-format off
    return at(x - 1, y - 1) + at(x, y - 1) + at(x + 1, y - 1) +
           at(x - 1, y)                    + at(x + 1, y) +
           at(x - 1, y + 1) + at(x, y + 1) + at(x + 1, y + 1);
    // clang-format on
  }

 private:
  [[nodiscard]] std::size_t index(std::int64_t x, std::int64_t y) const {
    return (y + 1) * (size_.width + 2) + x + 1;
  }

  Size size_;
  std::vector<std::uint8_t> cells_;
};

/// Sets every cell of the board to `alive(x, y)`.
void set_each_cell(BoardView board, auto alive) {
  for (std::int64_t y = 0; y < board.height(); ++y) {
    for (std::int64_t x = 0; x < board.width(); ++x) {
      std::uint64_t& word = board.row(y)[x / 64];
      word &= ~(std::uint64_t{1} << x % 64);
      word |= static_cast<std::uint64_t>(alive(x, y)) << x % 64;
    }
  }
}

}  // namespace lanelife::reference
