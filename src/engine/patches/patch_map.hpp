#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include <lanelife/bounds.hpp>

#include "engine/patches/patch.hpp"
#include "runtime/memory.hpp"

namespace lanelife::engine {

/// The patches of a world, each linked to its neighbours. Where there is none, the cells are dead
/// and asleep.
class PatchMap {
 public:
  /// With its node in the hash table, the heap's padding, and its share of the regions and lists.
  static constexpr std::uint64_t bytes_per_patch = sizeof(Patch) + 288;

  /// Whether the edges are plain and no side is shorter than a halo.
  static bool supports(const Bounds& bounds);

  PatchMap(runtime::MemoryBudget& budget, const Bounds& bounds);
  PatchMap(const PatchMap&) = delete;
  PatchMap& operator=(const PatchMap&) = delete;
  ~PatchMap() = default;

  [[nodiscard]] const PatchAxis& columns() const { return columns_; }
  [[nodiscard]] const PatchAxis& rows() const { return rows_; }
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

  [[nodiscard]] std::size_t size() const { return patches_.size(); }
  /// The indices that patches have had since the last drop_empty().
  [[nodiscard]] std::optional<Box> extent() const { return extent_; }

  [[nodiscard]] const Patch* find(Point index) const;
  /// Which of these indices have a patch, in reading order.
  [[nodiscard]] std::vector<Point> occupied_in(Box indices) const;
  /// These two make the patch if need be, and throw if that is over the memory limit.
  Patch& at(Point index);
  Patch& neighbour(const Patch& patch, int place) {
    Patch* known = patch.neighbours[place];
    return known != &empty_ ? *known : at(*index_beside(patch.index, place));
  }
  /// Throws unless so many more would fit.
  void require_room(std::uint64_t patches) const;
  /// After this the map may outlive its budget, but must not change.
  void leave_budget() { reservation_ = {}; }

  /// Drops the patches that are empty, also on the board, and took no part in the latest pass.
  void drop_empty(std::uint64_t latest_pass);

  void for_each(const auto& visit) const {
    for (const auto& entry : patches_) visit(entry.second);
  }
  void for_each(const auto& visit) {
    for (auto& entry : patches_) visit(entry.second);
  }

 private:
  struct Hash {
    std::size_t operator()(Point index) const noexcept;
  };

  [[nodiscard]] std::optional<Point> index_beside(Point index, int place) const;
  void extend_to(Point index);
  void reserve_for(std::uint64_t patches);

  Patch empty_;
  runtime::MemoryBudget& budget_;
  runtime::MemoryBudget::Reservation reservation_;
  PatchAxis columns_;
  PatchAxis rows_;
  std::unordered_map<Point, Patch, Hash> patches_;
  /// For each region of 8 by 8 indices, a bit for each that has a patch, in reading order. So a
  /// window that is mostly empty takes few lookups, however many patches lie elsewhere.
  std::unordered_map<Point, std::uint64_t, Hash> regions_;
  std::optional<Box> extent_;
};

}  // namespace lanelife::engine
