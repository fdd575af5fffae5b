#include <algorithm>
#include <functional>

#include "reference/grid.hpp"
#include "reference/reference.hpp"

namespace lanelife::reference {
namespace {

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

void step_life(BoardView board, const Grid& before) {
  Grid sum(board.size());
  for (const int up : {-1, 0, 1}) {
    for (const int left : {-1, 0, 1}) add(sum, rotated(before, left, up));
  }
  set_each_cell(board, [&](std::int64_t x, std::int64_t y) {
    return sum(x, y) == 3 || (sum(x, y) == 4 && before(x, y) == 1);
  });
}

/// Doubling the sum before each term gives each of the eight neighbours a bit of its own.
void step_any(BoardView board, const Grid& before, const Rule::Table& results) {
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

void step_rotate(BoardView board, const Rule& rule, const Edges& edges) {
  const Grid before(board, edges);
  if (is_life(rule)) return step_life(board, before);
  step_any(board, before, rule.table());
}

}  // namespace lanelife::reference
