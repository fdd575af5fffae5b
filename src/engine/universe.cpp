#include <algorithm>

#include <lanelife/bytes.hpp>
#include <lanelife/error.hpp>
#include <lanelife/universe.hpp>

#include "board/storage.hpp"
#include "board/window.hpp"
#include "engine/internals.hpp"
#include "engine/world.hpp"
#include "rule/bounds.hpp"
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

void require_area(Box area) {
  if (!is_empty(area) && whole_plane.contains(area)) return;
  throw Error(ErrorCode::invalid_argument,
              "the area from " + to_string(area.corner()) + " to " +
                  to_string(Point{area.right, area.bottom}) +
                  (is_empty(area) ? " is empty" : " goes 2^62 or more from the origin"));
}

}  // namespace

struct Universe::State {
  /// Leaves the world to the caller.
  explicit State(const UniverseOptions& options)
      : bounds(checked(options.bounds, options.rule)),
        first_generation(options.generation),
        context(std::make_shared<engine::Context>(
            EngineOptions{.rule = options.rule,
                          .edges = bounds.edges,
                          .kernel = options.kernel,
                          .threads = options.threads,
                          .max_memory = options.max_memory,
                          .skip_idle = options.skip_idle,
                          .parallel_for = options.parallel_for})) {}

  void require_inside(Point cell) const {
    if (bounds.box().contains(cell)) return;
    throw Error(ErrorCode::invalid_argument, "cell " + to_string(cell) + " is outside the world");
  }

  void edit(Box area, const std::optional<Piece>& pattern, PasteMode mode,
            std::optional<Box> births) const {
    const Box inside = bounds.box();
    if (births && !inside.contains(*births)) {
      throw Error(ErrorCode::invalid_argument,
                  "the live cells from " + to_string(births->corner()) + " to " +
                      to_string(Point{births->right, births->bottom}) +
                      " would not all be inside the world, " + describe_bounds(bounds.size));
    }
    if (!is_empty(overlap(area, inside)))
      world->apply({overlap(area, inside), pattern, mode, births});
  }

  Bounds bounds;
  std::uint64_t first_generation;            // When the world's age was 0.
  std::shared_ptr<engine::Context> context;  // Shared with a RepeatDetector.
  std::unique_ptr<engine::World> world;
};

Universe::Universe(CellSet cells, const UniverseOptions& options)
    : state_(std::make_unique<State>(options)) {
  state_->world =
      std::make_unique<engine::World>(*state_->context, state_->bounds, std::move(cells));
}

Universe::Universe(const Universe& other, const Rule& rule, const Bounds& bounds) {
  const State& old = *other.state_;
  const engine::Context& context = *old.context;
  state_ = std::make_unique<State>(UniverseOptions{.rule = rule,
                                                   .bounds = bounds,
                                                   .kernel = std::string(other.kernel()),
                                                   .threads = other.threads(),
                                                   .max_memory = context.budget.limit(),
                                                   .skip_idle = context.settings.skip_idle,
                                                   .parallel_for = context.pool.callers_pool()});
  state_->world =
      state_->bounds.size == old.bounds.size && state_->bounds.edges == old.bounds.edges
          ? std::make_unique<engine::World>(*state_->context, *old.world)
          : std::make_unique<engine::World>(*state_->context, state_->bounds, other.cells());
  state_->first_generation = other.generation() - state_->world->age();
}

Universe Universe::copy() const { return {*this, rule(), bounds()}; }

void Universe::set_rule(const Rule& rule) { set_rule(rule, bounds()); }

void Universe::set_rule(const Rule& rule, const Bounds& bounds) {
  Universe changed(*this, rule, bounds);
  state_.swap(changed.state_);
}

Universe::Universe(Universe&& other) noexcept = default;
Universe& Universe::operator=(Universe&& other) noexcept = default;
Universe::~Universe() = default;

std::uint64_t Universe::step(std::uint64_t generations, const StepOptions& options) {
  require_countable(generation(), generations);
  runtime::MemoryBudget& budget = state_->context->budget;
  runtime::Progress progress(options.on_progress);
  const auto keep_back = [&] {
    if (!state_->world->has_whole_board()) budget.keep_back_for_saving();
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

void Universe::paste(ConstBoardView pattern, Point corner, PasteMode mode) {
  with_operator(mode, [](auto /*combine*/) {});  // Refuses an unknown mode.
  const Box area = window_at(corner, pattern.size());
  const bool only_kills = mode == PasteMode::bit_and || mode == PasteMode::and_not;
  std::optional<Box> births = only_kills ? std::nullopt : lanelife::bounding_box(pattern);
  if (births) births = Box::at(corner + births->corner(), births->size());
  state_->edit(area, Piece{pattern, corner}, mode, births);
}

void Universe::clear(Box area) {
  require_area(area);
  state_->edit(area, std::nullopt, PasteMode::and_not, std::nullopt);
}

void Universe::fill(Box area) {
  require_area(area);
  state_->edit(area, std::nullopt, PasteMode::bit_or, area);
}

std::uint64_t Universe::generation() const {
  return state_->first_generation + state_->world->age();
}
std::uint64_t Universe::population() const { return state_->world->population(); }
std::optional<Box> Universe::bounding_box() const { return state_->world->bounding_box(); }

CellSet Universe::cells() const& { return state_->world->copy_cells(); }
CellSet Universe::cells() && { return state_->world->take_cells(); }

Board Universe::cells(Box window) const {
  require_area(window);
  Board board(window.size());
  cells(window.corner(), board);
  return board;
}

void Universe::cells(Point corner, BoardView board) const {
  read_cells(*state_->world, corner, board);
}

void Universe::cells(Box window, std::span<std::uint8_t> bytes, std::size_t stride) const {
  require_area(window);
  require_enough_bytes(bytes.size(), stride, window.size());
  unpack_bytes(cells(window), bytes, stride);
}

void Universe::density(Point corner, Size pixels, std::int64_t scale,
                       std::span<std::uint8_t> shades, std::size_t stride) const {
  read_density(*state_->world, corner, pixels, scale, shades, stride);
}

void Universe::live_cells(const std::function<void(Point)>& visit) const {
  live_cells(whole_plane, visit);
}

void Universe::live_cells(Box window, const std::function<void(Point)>& visit) const {
  require_area(window);
  read_live_cells(*state_->world, window, visit);
}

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

const std::shared_ptr<Context>& Internals::context(const Universe& universe) {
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
