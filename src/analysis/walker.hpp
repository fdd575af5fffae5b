#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>
#include <lanelife/universe.hpp>

#include "engine/progress.hpp"
#include "engine/world.hpp"

namespace lanelife::analysis {

/// A copy of a world's cells, and what steps them.
struct Start {
  /// Both throw if the memory limit has no room for the boards of a search.
  static Start of(engine::Workshop& workshop, ConstBoardView board);
  static Start of(Universe& universe);

  engine::Workshop& workshop;
  Bounds bounds;
  CellSet cells;
};

struct Snapshot {
  std::uint64_t generation;
  CellSet cells;
};

/// A world that can go to any generation of its run, by stepping on from an earlier one.
class Walker {
 public:
  using OnProgress = std::function<bool(std::uint64_t generation)>;
  /// Thrown when `on_progress` says stop. The walker is at the generation that it reported.
  struct Stopped {};

  Walker(const Start& start, OnProgress on_progress);
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;
  ~Walker();

  [[nodiscard]] std::uint64_t generation() const { return restarted_at_ + world_->age(); }
  [[nodiscard]] Snapshot snapshot() const& { return {generation(), world_->cells()}; }
  [[nodiscard]] CellSet cells() && { return std::move(*world_).cells(); }

  /// Equal cells give equal hashes.
  [[nodiscard]] std::uint64_t hash() const;
  /// Compares cell for cell.
  [[nodiscard]] bool matches(const Snapshot& other) const;

  void advance_to(std::uint64_t target);
  /// Steps from `earlier`, or from where it is if that is on the way.
  void go_to(std::uint64_t target, const Snapshot& earlier);

 private:
  using Clock = std::chrono::steady_clock;

  engine::Workshop& workshop_;
  engine::Stages stages_{workshop_};
  Bounds bounds_;
  OnProgress on_progress_;
  Clock::time_point last_report_ = Clock::now();
  std::uint64_t used_before_;  ///< The workshop is borrowed, and goes back as it was.
  std::optional<engine::World> world_;
  std::uint64_t restarted_at_ = 0;
};

}  // namespace lanelife::analysis
