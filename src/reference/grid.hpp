#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>
#include <lanelife/rule.hpp>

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

inline bool is_life(const Rule& rule) {
  static const Rule life;
  return rule == life;
}

/// Sets every cell of the board to `alive(x, y)`.
void set_each_cell(BoardView board, auto alive) {
  for (std::int64_t y = 0; y < board.height(); ++y) {
    for (std::int64_t left = 0; left < board.width(); left += 64) {
      const std::int64_t count = std::min<std::int64_t>(64, board.width() - left);
      std::uint64_t cells = 0;
      for (std::int64_t x = left + count - 1; x >= left; --x) {
        cells = 2 * cells + static_cast<std::uint64_t>(alive(x, y));
      }
      std::uint64_t& word = board.row(y)[left / 64];
      word = count == 64 ? cells : (word >> count << count) | cells;
    }
  }
}

}  // namespace lanelife::reference
