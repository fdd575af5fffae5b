#include "engine/dense_step.hpp"

#include "engine/rows/row_stepper.hpp"
#include "engine/strips/strip_stepper.hpp"

namespace lanelife::engine {

void step_every_cell(Workshop& workshop, BoardView board, std::uint64_t generations) {
  if (workshop.entry.reference != nullptr) {
    workshop.require_memory(reference::working_bytes(board.size()), board.size());
    while (generations-- > 0) workshop.entry.reference(board, workshop.rule, workshop.edges);
    return;
  }
  if (generations >= static_cast<std::uint64_t>(workshop.tuning.strip_generations)) {
    if (const std::optional<StripPlan> plan = plan_strips(workshop, board.size())) {
      return step_by_strips(workshop, *plan, board, generations);
    }
  }
  step_by_rows(workshop, board, generations);
}

std::uint64_t least_working_bytes(const Workshop& workshop, Size board) {
  return workshop.entry.reference != nullptr ? reference::working_bytes(board)
                                             : row_working_bytes(workshop, board);
}

}  // namespace lanelife::engine
