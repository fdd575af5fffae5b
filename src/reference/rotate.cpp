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

}  // namespace

void step_rotate(BoardView board, const Rule& /*rule*/, const Edges& edges) {
  const Grid before(board, edges);
  Grid sum(board.size());
  for (const int up : {-1, 0, 1}) {
    for (const int left : {-1, 0, 1}) add(sum, rotated(before, left, up));
  }
  set_each_cell(board, [&](std::int64_t x, std::int64_t y) {
    return sum(x, y) == 3 || (sum(x, y) == 4 && before(x, y) == 1);
  });
}

}  // namespace lanelife::reference
