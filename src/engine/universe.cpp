#include <algorithm>

#include <lanelife/error.hpp>
#include <lanelife/universe.hpp>

#include "engine/internals.hpp"
#include "engine/progress.hpp"
#include "engine/world.hpp"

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
        workshop({.rule = options.rule,
                  .edges = bounds.edges,
                  .threads = options.threads,
                  .max_memory = options.max_memory,
                  .skip_idle = options.skip_idle,
                  .parallel_for = options.parallel_for},
                 engine::choose_kernel(options.kernel), engine::machine_tuning()),
        world(std::make_unique<engine::World>(workshop, bounds, std::move(cells))) {}

  void require_inside(Point cell) const {
    if (bounds.box().contains(cell)) return;
    throw Error(ErrorCode::invalid_argument, "cell " + to_string(cell) + " is outside the world");
  }

  Bounds bounds;
  std::uint64_t first_generation;
  engine::Workshop workshop;
  engine::Stages stages{workshop};
  std::unique_ptr<engine::World> world;
};

Universe::Universe(CellSet cells, const UniverseOptions& options)
    : state_(std::make_unique<State>(std::move(cells), options)) {}

Universe::Universe(Universe&& other) noexcept = default;
Universe& Universe::operator=(Universe&& other) noexcept = default;
Universe::~Universe() = default;

std::uint64_t Universe::step(std::uint64_t generations, const StepOptions& options) {
  require_countable(generation(), generations);
  return state_->stages.run(generations, options,
                            [&](std::uint64_t stage) { state_->world->advance(stage); });
}

engine::Workshop& engine::Internals::workshop(Universe& universe) {
  return universe.state_->workshop;
}

void engine::Internals::jump(Universe& universe, std::uint64_t generations, CellSet cells) {
  const std::uint64_t generation = universe.generation();
  require_countable(generation, generations);
  Universe::State& state = *universe.state_;
  state.world = std::make_unique<World>(state.workshop, state.bounds, std::move(cells));
  state.first_generation = generation + generations;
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

CellSet Universe::cells() const& { return state_->world->cells(); }
CellSet Universe::cells() && { return std::move(*state_->world).cells(); }

const Rule& Universe::rule() const { return state_->workshop.rule; }
const Bounds& Universe::bounds() const { return state_->bounds; }
std::string_view Universe::kernel() const { return state_->workshop.entry.name; }
int Universe::threads() const { return state_->workshop.threads; }

}  // namespace lanelife
