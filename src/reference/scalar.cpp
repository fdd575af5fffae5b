#include "reference/grid.hpp"
#include "reference/reference.hpp"

namespace lanelife::reference {

void step_scalar(BoardView board, const Rule& /*rule*/, const Edges& edges) {
  const Grid before(board, edges);
  set_each_cell(board, [&](std::int64_t x, std::int64_t y) {
    const int neighbours = before.neighbours(x, y);
    return neighbours == 3 || (neighbours == 2 && before(x, y) == 1);
  });
}

}  // namespace lanelife::reference
