#include "analysis/cursor.hpp"

#include <algorithm>
#include <array>
#include <utility>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "board/storage.hpp"

namespace lanelife::analysis {
namespace {

/// Hashing or copying a world costs about as much as this many generations.
constexpr std::uint64_t cost_of_reading = 16;

}  // namespace

Cursor::Cursor(engine::Context& context, const Bounds& bounds, std::uint64_t snapshots,
               runtime::Progress& progress)
    : context_(context), bounds_(bounds), progress_(progress) {
  if (!bounds.finite()) return;
  const auto describe = [&] {
    return "finding the cycle of a " + to_string(bounds.size) + " board";
  };
  const std::uint64_t board = board_bytes(bounds.size);
  const std::uint64_t with_world = runtime::saturating_product(board, snapshots + 1);
  if (with_world > context.budget.available()) context.stepper->release_spare_memory();
  context.budget.require(with_world, describe);
  room_for_snapshots_ = context.budget.reserve(board * snapshots, describe);
}

void Cursor::spend(std::uint64_t generations) {
  if (allowance_ != unlimited) allowance_ -= std::min(allowance_, generations);
}

bool Cursor::go_to(std::uint64_t target, const Snapshot& earlier) {
  if (!world_ || generation() < earlier.generation || generation() > target) {
    world_.reset();  // First, so that the two are never in memory at once.
    world_ = std::make_unique<engine::World>(context_, bounds_, earlier.cells);
    started_at_ = earlier.generation;
  }
  const auto go_on = [this](std::uint64_t /*done*/) { return progress_.poll(generation()); };
  while (generation() < target) {
    if (allowance_ == 0 || !go_on(0)) return false;
    spend(world_->advance(std::min(target - generation(), allowance_), go_on));
  }
  return true;
}

Snapshot Cursor::snapshot_of(const engine::World& world, std::uint64_t generation) {
  spend(cost_of_reading);
  auto reservation = context_.budget.reserve(bounds_.finite() ? 0 : world.bytes_of_copy(),
                                             [] { return "finding the cycle of the pattern"; });
  return {generation, world.copy_cells(), std::move(reservation)};
}

std::uint64_t Cursor::hash() {
  spend(cost_of_reading);
  if (bounds_.finite()) return lanelife::hash(world_->board());
  // Runs are the same whatever the layout, and wherever the window is.
  std::uint64_t sum = 0;
  world_->borrow_cells().for_each_run([&](Point first, std::int64_t length) {
    const std::array run{first.x, first.y, length};
    sum += XXH3_64bits(run.data(), sizeof run);
  });
  return sum;
}

bool Cursor::matches(const Snapshot& other) {
  if (bounds_.finite()) return other.cells.view(bounds_.box()).value() == world_->board();
  // Not CellSet's ==, which would list the runs of both in memory that no budget counts.
  if (other.cells.population() != world_->population()) return false;
  bool all_alive = true;
  other.cells.for_each_run([&](Point first, std::int64_t length) {
    for (std::int64_t x = 0; x < length && all_alive; ++x) {
      all_alive = world_->get(first + Point{x, 0});
    }
  });
  return all_alive;
}

}  // namespace lanelife::analysis
