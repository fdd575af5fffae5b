#include <lanelife/engine.hpp>

#include "board/storage.hpp"
#include "engine/internals.hpp"
#include "engine/world.hpp"
#include "runtime/progress.hpp"

namespace lanelife {

namespace engine {
namespace {

[[gnu::noinline]] std::uint64_t step_world(Context& context, BoardView board,
                                           std::uint64_t generations, const StepOptions& options) {
  const auto callers_board = context.reserve_for_callers_cells(
      board_bytes(board.size()), [&] { return "a " + to_string(board.size()) + " board"; });
  World world(context, board, generations);
  runtime::Progress progress(options.on_progress);
  const std::uint64_t done = world.advance(generations, [&](std::uint64_t so_far) {
    return progress.poll(so_far, [&] { world.write_back(); });
  });
  world.write_back();
  if (done != 0) progress.report(done);
  return done;
}

}  // namespace

std::uint64_t step(Context& context, const BoardView& board, std::uint64_t generations,
                   const StepOptions& options) {
  const Settings& settings = context.settings;
  // Making a World would take longer than stepping a small board.
  if (generations == 0 || !settings.compiled ||
      !settings.policy.is_brief(board.size(), generations)) {
    return step_world(context, board, generations, options);
  }
  context.stepper->advance_each(board, 1, 0, generations);
  if (options.on_progress) options.on_progress(generations);
  return generations;
}

}  // namespace engine

struct Engine::State {
  std::shared_ptr<engine::Context> context;  // Shared with a RepeatDetector.
};

Engine::Engine(const EngineOptions& options)
    : state_(std::make_unique<State>(State{std::make_shared<engine::Context>(options)})) {}

Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

std::uint64_t Engine::step(BoardView board, std::uint64_t generations, const StepOptions& options) {
  return engine::step(*state_->context, board, generations, options);
}

const Rule& Engine::rule() const { return state_->context->settings.rule; }
const Edges& Engine::edges() const { return state_->context->settings.edges; }
std::string_view Engine::kernel() const { return state_->context->settings.entry.name; }
int Engine::threads() const { return state_->context->settings.threads; }

const std::shared_ptr<engine::Context>& engine::Internals::context(Engine& engine) {
  return engine.state_->context;
}

std::uint64_t engine::Internals::least_working_bytes(const Engine& engine, Size board) {
  return engine.state_->context->stepper->least_working_bytes(board);
}

}  // namespace lanelife
