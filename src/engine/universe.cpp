#include <algorithm>

#include <lanelife/error.hpp>
#include <lanelife/universe.hpp>

#include "engine/internals.hpp"
#include "engine/world.hpp"
#include "runtime/progress.hpp"

namespace lanelife {
namespace {

Bounds checked(const Bounds& bounds, const Rule& rule) {
  const auto [width, height] = bounds.size;
  if (std::min(width, height) < 0 || std::max(width, height) > max_coordinate) {
    throw Error(ErrorCode::invalid_argument,
                "a world's sides must be 0 for endless, or from 1 to 2^62 - 1, not " +
                    to_string(bounds.size));
  }
  bounds.edges.require_fit(bounds.size);
  if (rule.table()[0] && !bounds.finite()) {
    throw Error(ErrorCode::invalid_argument,
                "a rule with B0 would fill an endless world at once: give a size for both sides");
  }
  return bounds.whole_plane() ? Bounds{} : bounds;
}

void require_countable(std::uint64_t generation, std::uint64_t more) {
  if (more <= UINT64_MAX - generation) return;
  throw Error(ErrorCode::invalid_argument, "the generation count would pass 2^64 - 1");
}

}  // namespace

struct Universe::State {
  State(CellSet cells, const UniverseOptions& options)
      : bounds(checked(options.bounds, options.rule)),
        first_generation(options.generation),
        context(
            std::make_shared<engine::Context>(EngineOptions{.rule = options.rule,
                                                            .edges = bounds.edges,
                                                            .kernel = options.kernel,
                                                            .threads = options.threads,
                                                            .max_memory = options.max_memory,
                                                            .skip_idle = options.skip_idle,
                                                            .parallel_for = options.parallel_for})),
        world(std::make_unique<engine::World>(*context, bounds, std::move(cells))) {}

  void require_inside(Point cell) const {
    if (bounds.box().contains(cell)) return;
    throw Error(ErrorCode::invalid_argument, "cell " + to_string(cell) + " is outside the world");
  }

  Bounds bounds;
  std::uint64_t first_generation;            // When the world's age was 0.
  std::shared_ptr<engine::Context> context;  // Shared with a RepeatDetector.
  std::unique_ptr<engine::World> world;
};

Universe::Universe(CellSet cells, const UniverseOptions& options)
    : state_(std::make_unique<State>(std::move(cells), options)) {}

Universe::Universe(Universe&& other) noexcept = default;
Universe& Universe::operator=(Universe&& other) noexcept = default;
Universe::~Universe() = default;

std::uint64_t Universe::step(std::uint64_t generations, const StepOptions& options) {
  require_countable(generation(), generations);
  runtime::MemoryBudget& budget = state_->context->budget;
  runtime::Progress progress(options.on_progress);
  // Only a world with an endless side can grow until memory runs out.
  const auto keep_back = [&] {
    if (!state_->bounds.finite()) budget.keep_back_for_saving();
  };
  keep_back();
  try {
    const std::uint64_t done = state_->world->advance(generations, [&](std::uint64_t so_far) {
      keep_back();
      return progress.poll(so_far);
    });
    if (done != 0) progress.report(done);
    return done;
  } catch (...) {
    budget.release_kept_back();
    throw;
  }
}

bool Universe::get(Point cell) const {
  state_->require_inside(cell);
  return state_->world->get(cell);
}

void Universe::set(Point cell, bool alive) {
  state_->require_inside(cell);
  state_->world->set(cell, alive);
}

std::uint64_t Universe::generation() const {
  return state_->first_generation + state_->world->age();
}
std::uint64_t Universe::population() const { return state_->world->population(); }
std::optional<Box> Universe::bounding_box() const { return state_->world->bounding_box(); }

CellSet Universe::cells() const& { return state_->world->copy_cells(); }
CellSet Universe::cells() && { return state_->world->take_cells(); }

const Rule& Universe::rule() const { return state_->context->settings.rule; }
const Bounds& Universe::bounds() const { return state_->bounds; }
std::string_view Universe::kernel() const { return state_->context->settings.entry.name; }
int Universe::threads() const { return state_->context->settings.threads; }

namespace engine {

void Internals::expect(Universe& universe, std::uint64_t generations) {
  world(universe).expect(generations);
}

CellSet Internals::borrow_cells(Universe& universe) { return world(universe).borrow_cells(); }

std::uint64_t Internals::spare_memory(Universe& universe) {
  Context& kept = *context(universe);
  kept.stepper->release_spare_memory();
  kept.budget.release_kept_back();
  return std::max<std::uint64_t>(kept.budget.available(), 1);
}

const std::shared_ptr<Context>& Internals::context(Universe& universe) {
  return universe.state_->context;
}

World& Internals::world(Universe& universe) { return *universe.state_->world; }

void Internals::replace_world(Universe& universe, std::uint64_t generations,
                              std::unique_ptr<World> world) {
  require_countable(universe.generation(), generations);
  universe.state_->first_generation = universe.generation() + generations - world->age();
  universe.state_->world = std::move(world);
}

}  // namespace engine
}  // namespace lanelife
