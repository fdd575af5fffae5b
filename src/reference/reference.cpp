#include "reference/reference.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include <lanelife/neighbours.hpp>

#include "runtime/memory.hpp"

namespace lanelife::reference {
namespace {

/// A byte for each cell of a board and of the ring around it, so x runs from -1 to the width.
class Grid {
 public:
  /// All zero.
  explicit Grid(Size size) : size_(size), cells_((size.width + 2) * (size.height + 2)) {}
  /// The board's cells, ringed by what its edges show.
  Grid(ConstBoardView board, const Edges& edges) : Grid(board.size()) {
    edges.require_fit(size_);
    const auto [width, height] = size_;
    for (std::int64_t y = 0; y < height; ++y) {
      for (std::int64_t x = 0; x < width; ++x) (*this)(x, y) = board.row(y)[x / 64] >> x % 64 & 1;
    }

    const auto look_over_edge = [&](std::int64_t x, std::int64_t y) {
      if (const auto cell = edges.cell_at({x, y}, size_)) (*this)(x, y) = (*this)(cell->x, cell->y);
    };
    for (std::int64_t x = -1; x <= width; ++x) {
      look_over_edge(x, -1);
      look_over_edge(x, height);
    }
    for (std::int64_t y = 0; y < height; ++y) {
      look_over_edge(-1, y);
      look_over_edge(width, y);
    }
  }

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

bool is_life(const Rule& rule) {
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

/// Moves the cells left and up, wrapping. What wraps lands in the ring, which nobody reads.
Grid rotated(Grid grid, std::int64_t left, std::int64_t up) {
  std::vector<std::uint8_t>& cells = grid.cells();
  const std::int64_t distance = up * (grid.size().width + 2) + left;
  std::rotate(cells.begin(), (distance < 0 ? cells.end() : cells.begin()) + distance, cells.end());
  return grid;
}

void add(Grid& sum, Grid term) {
  std::transform(sum.cells().begin(), sum.cells().end(), term.cells().begin(), sum.cells().begin(),
                 std::plus<std::uint8_t>());
}

void step_life_by_rotating(BoardView board, const Grid& before) {
  Grid sum(board.size());
  for (const int up : {-1, 0, 1}) {
    for (const int left : {-1, 0, 1}) add(sum, rotated(before, left, up));
  }
  set_each_cell(board, [&](std::int64_t x, std::int64_t y) {
    return sum(x, y) == 3 || (sum(x, y) == 4 && before(x, y) == 1);
  });
}

/// Doubling the sum before each term gives each of the eight neighbours a bit of its own.
void step_any_by_rotating(BoardView board, const Grid& before, const Rule::Table& results) {
  Grid sum(board.size());
  for (const int up : {-1, 0, 1}) {
    for (const int left : {-1, 0, 1}) {
      if (up == 0 && left == 0) continue;
      add(sum, sum);
      add(sum, rotated(before, left, up));
    }
  }
  set_each_cell(board, [&](std::int64_t x, std::int64_t y) {
    return results[32 * (sum(x, y) / 16) + 16 * before(x, y) + sum(x, y) % 16];
  });
}

}  // namespace

void step_scalar(BoardView board, const Rule& rule, const Edges& edges) {
  const Grid at(board, edges);
  if (is_life(rule)) {
    return set_each_cell(board, [&](std::int64_t x, std::int64_t y) {
      const int neighbours = at.neighbours(x, y);
      return neighbours == 3 || (neighbours == 2 && at(x, y) == 1);
    });
  }
  set_each_cell(board, [&](std::int64_t x, std::int64_t y) {
    // clang-format off
    return rule.table()[256 * at(x - 1, y - 1) + 128 * at(x, y - 1) + 64 * at(x + 1, y - 1) +
                         32 * at(x - 1, y)     +  16 * at(x, y)     +  8 * at(x + 1, y) +
                          4 * at(x - 1, y + 1) +   2 * at(x, y + 1) +      at(x + 1, y + 1)];
    // clang-format on
  });
}

void step_rotate(BoardView board, const Rule& rule, const Edges& edges) {
  const Grid before(board, edges);
  if (is_life(rule)) return step_life_by_rotating(board, before);
  step_any_by_rotating(board, before, rule.table());
}

void step_table(BoardView board, const Rule& rule, const Edges& edges) {
  const Grid before(board, edges);
  const Rule::Table results = rule.table();
  set_each_cell(board, [&](std::int64_t x, std::int64_t y) {
    const auto three_cells = [&](std::int64_t row) {
      return 4 * before(x - 1, row) + 2 * before(x, row) + before(x + 1, row);
    };
    return results[64 * three_cells(y - 1) + 8 * three_cells(y) + three_cells(y + 1)];
  });
}

std::uint64_t working_bytes(Size size) {
  constexpr std::uint64_t most_grids = 3;  // Those of step_rotate.
  return runtime::saturating_product(most_grids * (size.width + 2), size.height + 2);
}

}  // namespace lanelife::reference

std::vector<std::uint8_t> lanelife::neighbour_counts(ConstBoardView board, const Edges& edges) {
  runtime::require_memory(reference::working_bytes(board.size()), 0,
                          "counting the neighbours on a " + to_string(board.size()) + " board");
  const reference::Grid grid(board, edges);
  std::vector<std::uint8_t> counts;
  counts.reserve(board.width() * board.height());
  for (std::int64_t y = 0; y < board.height(); ++y) {
    for (std::int64_t x = 0; x < board.width(); ++x) {
      counts.push_back(static_cast<std::uint8_t>(grid.neighbours(x, y)));
    }
  }
  return counts;
}
