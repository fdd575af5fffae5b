#include "reference/grid.hpp"
#include "reference/reference.hpp"

namespace lanelife::reference {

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

}  // namespace lanelife::reference
