#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <lanelife/board.hpp>
#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>

#include "engine/patches/patch_map.hpp"
#include "engine/workshop.hpp"

namespace lanelife::engine {

/// Cells in patches, of which only those near a change are stepped. Whatever throws for want of
/// memory leaves the cells whole.
class SparseCells {
 public:
  /// All dead. PatchMap::suits() the bounds.
  SparseCells(Workshop& workshop, const Bounds& bounds);

  /// These two bring cells to life.
  void add(ConstBoardView board, Point corner);
  void add(const CellSet& cells);
  /// Overwrites a board that covers every live cell.
  void copy_to(BoardView board, Point corner) const;
  [[nodiscard]] CellSet cells() const;

  [[nodiscard]] bool get(Point cell) const;
  void set(Point cell, bool alive);
  [[nodiscard]] std::uint64_t population() const;
  [[nodiscard]] std::optional<Box> bounding_box() const;

  /// Advances by one pass, or by all of `most` if nothing moves, and returns the generations.
  std::uint64_t advance(std::uint64_t most);

  /// How many patches the latest pass stepped.
  [[nodiscard]] std::size_t awake() const { return awake_.size(); }
  /// A box around every live cell, found without looking at them.
  [[nodiscard]] std::optional<Box> rough_box() const;
  [[nodiscard]] std::uint64_t bytes() const { return map_.size() * PatchMap::bytes_per_patch; }

 private:
  Patch& edit(Point index);
  void drop_empty_now_and_then();
  void wake_stirred();
  void finish_pass(int generations);

  PatchMap map_;
  Workshop& workshop_;
  int parity_ = 0;
  std::uint64_t pass_ = 0;
  std::vector<Patch*> stirring_;  ///< Those whose `stirs` is not empty.
  std::vector<Patch*> awake_;
  std::size_t size_after_drop_ = 0;
  std::uint64_t pass_of_drop_ = 0;
};

}  // namespace lanelife::engine
