#include <lanelife/engine.hpp>

#include "board/storage.hpp"
#include "engine/internals.hpp"
#include "engine/progress.hpp"
#include "engine/step.hpp"
#include "engine/world.hpp"

namespace lanelife {

std::uint64_t engine::step(Workshop& workshop, BoardView board, std::uint64_t generations,
                           const StepOptions& options) {
  World world(workshop, board, generations);
  StepOptions reporting;
  if (options.on_progress) {
    reporting.on_progress = [&](std::uint64_t done) {
      world.write_back();
      return options.on_progress(done);
    };
  }
  Stages(workshop).run(generations, reporting, [&](std::uint64_t stage) { world.advance(stage); });
  if (!options.on_progress) world.write_back();
  return world.age();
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
  return engine::step(*state_, board, generations, options);
}

engine::Workshop& engine::Internals::workshop(Engine& engine) { return *engine.state_; }

const Rule& Engine::rule() const { return state_->rule; }
const Edges& Engine::edges() const { return state_->edges; }
std::string_view Engine::kernel() const { return state_->entry.name; }
int Engine::threads() const { return state_->threads; }

}  // namespace lanelife
