#include "reference/grid.hpp"

#include <lanelife/neighbours.hpp>

#include "reference/reference.hpp"
#include "runtime/memory.hpp"

namespace lanelife::reference {

Grid::Grid(ConstBoardView board, const Edges& edges) : Grid(board.size()) {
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
