#include <lanelife/engine.hpp>

#include "engine/row_stepper.hpp"
#include "engine/step.hpp"

namespace lanelife {

void engine::step(Workshop& workshop, BoardView board, std::uint64_t generations) {
  if (generations == 0) return;
  if (workshop.entry.reference != nullptr) {
    workshop.require_memory(reference::working_bytes(board.size()), board.size());
    while (generations-- > 0) workshop.entry.reference(board, workshop.rule, workshop.edges);
    return;
  }
  step_by_rows(workshop, board, generations);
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

void Engine::step(BoardView board, std::uint64_t generations) {
  engine::step(*state_, board, generations);
}

const Rule& Engine::rule() const { return state_->rule; }
const Edges& Engine::edges() const { return state_->edges; }
std::string_view Engine::kernel() const { return state_->entry.name; }
int Engine::threads() const { return state_->threads; }

}  // namespace lanelife
