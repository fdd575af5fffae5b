#include <utility>

#include <lanelife/settle.hpp>

#include "analysis/cycle_search.hpp"
#include "board/storage.hpp"
#include "engine/internals.hpp"

namespace lanelife {

std::optional<Cycle> analysis::settle_board(engine::Workshop& workshop, BoardView board,
                                            const SettleOptions& options) {
  auto [cycle, end] = search_for_cycle(Start::of(workshop, board), options);
  const Board cells = std::move(end.cells).to_board(Bounds{.size = board.size()}.box());
  copy_cells(cells, Box::at({}, board.size()), board, {});
  return cycle;
}

std::optional<Cycle> settle(Engine& engine, BoardView board, const SettleOptions& options) {
  return analysis::settle_board(engine::Internals::workshop(engine), board, options);
}

std::optional<Cycle> settle(Universe& universe, const SettleOptions& options) {
  auto [cycle, end] = analysis::search_for_cycle(analysis::Start::of(universe), options);
  engine::Internals::jump(universe, end.generation, std::move(end.cells));
  return cycle;
}

}  // namespace lanelife
