#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include <lanelife/bounds.hpp>

#include "engine/patches/patch.hpp"
#include "runtime/memory.hpp"

namespace lanelife::engine {

/// The patches of a world, each linked to its neighbours. Where there is none, the cells are dead
/// and asleep. A patch's index is its column and row among the patches.
class PatchMap {
 public:
  /// With the heap's padding, and its place in the lists of a pass.
  static constexpr std::uint64_t bytes_per_patch = sizeof(Patch) + 128;

  /// Whether the edges are plain and no side is shorter than two halos.
  static bool supports(const Bounds& bounds);

  PatchMap(runtime::MemoryBudget& budget, const Bounds& bounds);
  PatchMap(const PatchMap&) = delete;
  PatchMap& operator=(const PatchMap&) = delete;
  ~PatchMap() = default;

  [[nodiscard]] const PatchColumns& columns() const { return columns_; }
  [[nodiscard]] const PatchRows& rows() const { return rows_; }
  [[nodiscard]] Point index_of(Point cell) const {
    return {columns_.index_of(cell.x), rows_.index_of(cell.y)};
  }
  [[nodiscard]] Box box_of(Point index) const {
    return Box::at({columns_.start(index.x), rows_.start(index.y)},
                   {columns_.length(index.x), rows_.length(index.y)});
  }

  /// Of the patches that an area within the bounds meets.
  [[nodiscard]] Box indices_of(Box area) const {
    const Point first = index_of(area.corner());
    const Point last = index_of({area.right, area.bottom});
    return {first.x, first.y, last.x, last.y};
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  /// The cells that patches have covered since the last drop_empty().
  [[nodiscard]] const std::optional<Box>& extent() const { return extent_; }

  [[nodiscard]] Patch* find(Point index) const;
  /// The patches that meet an area within the bounds, in reading order.
  [[nodiscard]] std::vector<Patch*> patches_in(Box area) const;
  /// These two make patches if need be, and throw if that is over the memory limit.
  Patch& at(Point index);
  void make_neighbours(const Patch& patch);  ///< Those that it wakes.
  /// Throws unless so many more would fit.
  void require_room(std::uint64_t patches) const;
  /// After this the map may outlive its budget, but must not change.
  void leave_budget() { reservation_ = {}; }

  /// Drops the patches that are empty, also on the board, and took no part in the latest pass.
  void drop_empty(std::uint64_t latest_pass);

  void for_each(const auto& visit) const {
    for (const auto& [index, region] : regions_) {
      for (const std::unique_ptr<Patch>& patch : region) {
        if (patch) visit(*patch);
      }
    }
  }

 private:
  /// The places of 4 by 4 patches, in reading order. The hash table holds these, so that a patch's
  /// neighbours and a window's patches take few lookups.
  static constexpr int region_side = 4;
  using Region = std::array<std::unique_ptr<Patch>, std::size_t{region_side} * region_side>;
  static constexpr std::uint64_t bytes_per_region = sizeof(Region) + 48;

  struct Hash {
    std::size_t operator()(Point index) const noexcept;
  };

  static Point region_of(Point index) { return {index.x >> 2, index.y >> 2}; }
  static std::size_t place_in_region(Point index) {
    return (index.y & 3) * region_side + (index.x & 3);
  }

  [[nodiscard]] std::vector<std::pair<Point, const Region*>> regions_in(Box indices) const;
  [[nodiscard]] std::optional<Point> index_beside(Point index, int place) const;
  void link(Patch& patch, Point index, const Region& region);
  void unlink(const Patch& patch);
  void extend_to(const Patch& patch);
  void reserve_for(std::uint64_t patches, std::uint64_t regions);

  Patch empty_{};
  runtime::MemoryBudget& budget_;
  runtime::MemoryBudget::Reservation reservation_;
  PatchColumns columns_;
  PatchRows rows_;
  std::unordered_map<Point, Region, Hash> regions_;
  std::size_t size_ = 0;
  std::optional<Box> extent_;
};

}  // namespace lanelife::engine
