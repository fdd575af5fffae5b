#pragma once

#include <cstdint>
#include <memory>

#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>

#include "engine/world.hpp"
#include "runtime/memory.hpp"
#include "runtime/progress.hpp"

namespace lanelife::analysis {

/// A copy of one generation.
struct Snapshot {
  std::uint64_t generation;
  CellSet cells;
  runtime::MemoryBudget::Reservation reservation{};
};

/// A world that can go to any generation of its run, by stepping on from a snapshot. It can be made
/// to pause on the way, by its progress or by an allowance of generations.
class Cursor {
 public:
  /// It has no cells until the first go_to(). In a finite world it reserves room for `snapshots`
  /// now, and throws if there is none. Others are reserved as they are taken.
  Cursor(engine::Context& context, const Bounds& bounds, std::uint64_t snapshots,
         runtime::Progress& progress);

  /// Steps from `earlier`, or from where it is if that is on the way. Returns false if it paused
  /// before `target`, and the same call then goes on from there.
  bool go_to(std::uint64_t target, const Snapshot& earlier);
  /// From now on it pauses after this many generations. Hashes and snapshots count as some too.
  void allow(std::uint64_t generations) { allowance_ = generations; }
  static constexpr std::uint64_t unlimited = UINT64_MAX;

  [[nodiscard]] std::uint64_t generation() const { return started_at_ + world_->age(); }
  [[nodiscard]] Snapshot snapshot() { return snapshot_of(*world_, generation()); }
  /// The same, of another world with these bounds.
  [[nodiscard]] Snapshot snapshot_of(const engine::World& world, std::uint64_t generation);
  /// Equal cells give equal hashes.
  [[nodiscard]] std::uint64_t hash();
  /// Compares cell for cell.
  [[nodiscard]] bool matches(const Snapshot& other);

  [[nodiscard]] std::unique_ptr<engine::World> take_world() { return std::move(world_); }

 private:
  void spend(std::uint64_t generations);

  engine::Context& context_;
  Bounds bounds_;
  runtime::Progress& progress_;
  runtime::MemoryBudget::Reservation room_for_snapshots_;
  std::unique_ptr<engine::World> world_;
  std::uint64_t started_at_ = 0;  ///< The generation at which the world's age was 0.
  std::uint64_t allowance_ = unlimited;
};

}  // namespace lanelife::analysis
