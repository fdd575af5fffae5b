#include "analysis/walker.hpp"

#include <array>
#include <utility>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "board/storage.hpp"
#include "engine/internals.hpp"
#include "engine/progress.hpp"
#include "runtime/memory.hpp"

namespace lanelife::analysis {
namespace {

/// The most at once, the caller's among them.
constexpr std::uint64_t boards_in_a_search = 7;

void require_room(const engine::Workshop& workshop, Size size) {
  const std::uint64_t bytes = runtime::saturating_product(board_bytes(size), boards_in_a_search);
  if (runtime::fits_in_memory(bytes, workshop.max_memory)) return;
  runtime::require_memory(bytes, workshop.max_memory,
                          "finding the cycle of a " + to_string(size) + " board");
}

}  // namespace

Start Start::of(engine::Workshop& workshop, ConstBoardView board) {
  const Bounds bounds{board.size(), workshop.edges};
  bounds.edges.require_fit(bounds.size);
  require_room(workshop, bounds.size);
  return {workshop, bounds, CellSet(Board(board), bounds.box().corner())};
}

Start Start::of(Universe& universe) {
  engine::Workshop& workshop = engine::Internals::workshop(universe);
  if (universe.bounds().finite()) require_room(workshop, universe.bounds().size);
  return {workshop, universe.bounds(), universe.cells()};
}

Walker::Walker(const Start& start, OnProgress on_progress)
    : workshop_(start.workshop),
      bounds_(start.bounds),
      on_progress_(std::move(on_progress)),
      used_before_(workshop_.counted_as_used()),
      world_(std::in_place, workshop_, bounds_, start.cells) {}

Walker::~Walker() { workshop_.count_as_used(used_before_); }

std::uint64_t Walker::hash() const {
  if (bounds_.finite()) return lanelife::hash(world_->board());
  // Runs are the same whatever the layout, and wherever the window is.
  std::uint64_t sum = 0;
  world_->cells().for_each_run([&](Point first, std::int64_t length) {
    const std::array run{first.x, first.y, length};
    sum += XXH3_64bits(run.data(), sizeof run);
  });
  return sum;
}

bool Walker::matches(const Snapshot& other) const {
  const auto board = bounds_.finite() ? other.cells.view(bounds_.box()) : std::nullopt;
  return board ? *board == world_->board() : other.cells == world_->cells();
}

void Walker::advance_to(std::uint64_t target) {
  bool stopped = false;
  StepOptions options;
  if (on_progress_) {
    options.on_progress = [&](std::uint64_t /*done*/) {
      if (Clock::now() - last_report_ < engine::report_interval) return true;
      stopped = !on_progress_(generation());
      last_report_ = Clock::now();
      return !stopped;
    };
  }
  stages_.run(target - generation(), options, [&](std::uint64_t stage) { world_->advance(stage); });
  if (stopped) throw Stopped{};
}

void Walker::go_to(std::uint64_t target, const Snapshot& earlier) {
  if (generation() < earlier.generation || generation() > target) {
    world_.reset();  // First, so that there is one board fewer.
    world_.emplace(workshop_, bounds_, earlier.cells);
    restarted_at_ = earlier.generation;
  }
  advance_to(target);
}

}  // namespace lanelife::analysis
