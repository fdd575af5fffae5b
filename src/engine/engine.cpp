#include <lanelife/engine.hpp>

#include "board/storage.hpp"
#include "engine/progress.hpp"
#include "engine/row_stepper.hpp"
#include "engine/step.hpp"
#include "engine/strip_stepper.hpp"

namespace lanelife {

void engine::step(Workshop& workshop, BoardView board, std::uint64_t generations) {
  workshop.edges.require_fit(board.size());
  if (generations == 0) return;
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

std::uint64_t engine::least_working_bytes(const Workshop& workshop, Size board) {
  return workshop.entry.reference != nullptr ? reference::working_bytes(board)
                                             : row_working_bytes(workshop, board);
}

struct Engine::State : engine::Workshop {
  using Workshop::Workshop;
};

Engine::Engine(const EngineOptions& options)
    : state_(std::make_unique<State>(options, engine::choose_kernel(options.kernel),
                                     engine::machine_tuning())) {}

Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

std::uint64_t Engine::step(BoardView board, std::uint64_t generations, const StepOptions& options) {
  if (state_->max_memory == 0) state_->count_as_used(board_bytes(board.size()));
  return engine::in_stages(generations, engine::least_stage(*state_), options,
                           [&](std::uint64_t stage) { engine::step(*state_, board, stage); });
}

const Rule& Engine::rule() const { return state_->rule; }
const Edges& Engine::edges() const { return state_->edges; }
std::string_view Engine::kernel() const { return state_->entry.name; }
int Engine::threads() const { return state_->threads; }

}  // namespace lanelife
