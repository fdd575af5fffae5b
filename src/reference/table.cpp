#include "reference/grid.hpp"
#include "reference/reference.hpp"

namespace lanelife::reference {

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

}  // namespace lanelife::reference
