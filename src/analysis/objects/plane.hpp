// Running patterns on the unbounded plane, many at once, straight on the engine's patches.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <lanelife/engine.hpp>

#include "analysis/objects/clusters.hpp"
#include "engine/context.hpp"
#include "engine/patches/sparse_cells.hpp"

namespace lanelife::objects {

/// Thrown when the caller says stop.
struct Stopped {};

class Plane;

/// What the planes of one thread share.
class PlaneEngine {
 public:
  /// The most generations in a pass.
  static constexpr int pass_generations = kernel::patch_halo;

  /// Hears the latest generation, often. If it returns false, Stopped is thrown.
  using GoOn = std::function<bool(std::uint64_t generation)>;

  /// Throws for a rule with B0.
  PlaneEngine(const EngineOptions& options, GoOn go_on);

  [[nodiscard]] const Rule& rule() const { return context_.settings.rule; }
  [[nodiscard]] std::string_view kernel() const { return context_.settings.entry.name; }
  [[nodiscard]] runtime::MemoryBudget& budget() { return context_.budget; }

  /// One pass. The planes are all at even generations, or all at odd ones.
  void advance(std::span<Plane* const> planes, int generations);
  /// Gives the caller a chance to stop, during other long work.
  void poll();
  /// Frees the working memory that the largest pass so far took.
  void release_spare_memory() { pass_.release_spare_memory(); }

 private:
  friend Plane;

  engine::Context context_;
  engine::PatchPass pass_;
  GoOn go_on_;
  std::uint64_t latest_generation_ = 0;
  std::vector<engine::SparseCells*> worlds_;
};

/// What it does depends neither on the kernel nor on the planes that it is advanced with.
class Plane {
 public:
  Plane(PlaneEngine& engine, CellSpan cells);
  Plane(const Plane& other);
  Plane& operator=(const Plane&) = delete;
  ~Plane() = default;

  void advance(std::uint64_t generations);

  [[nodiscard]] std::uint64_t generation() const { return generation_; }
  [[nodiscard]] std::uint64_t population() const { return world_.population(); }
  [[nodiscard]] Cells cells() const;
  /// Whether all but the gliders that have escaped repeats in two generations.
  [[nodiscard]] bool is_asleep() const { return world_.recent_patches().empty(); }
  /// The live cells, in the clusters of the envelope of this generation and the one before.
  [[nodiscard]] Clusters clusters() const;

 private:
  friend PlaneEngine;
  friend class Envelope;

  [[nodiscard]] int parity() const { return static_cast<int>(generation_ % 2); }

  PlaneEngine& engine_;
  engine::SparseCells world_;
  std::uint64_t generation_ = 0;
};

/// Every cell that is alive at some time while a plane is watched, but for escaped gliders.
class Envelope {
 public:
  explicit Envelope(Plane& plane);

  /// Advances the plane by an even number of generations.
  void watch(std::uint64_t generations);
  /// The cells that were alive at the start, in the envelope's clusters.
  [[nodiscard]] Clusters clusters() const;

 private:
  engine::Patch& add(const engine::Patch& patch);

  Plane& plane_;
  engine::PatchMap seen_;  ///< Its generation 0 has the cells at the start, and 1 the envelope.
  std::vector<engine::Glider> gliders_;  ///< Those that were free at the start.
};

}  // namespace lanelife::objects
