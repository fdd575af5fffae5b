// The patch layout steps only where something is happening. The world is cut into patches of up to
// 48 by 48 cells, kept in a hash table, and there are none where it is empty. A pass takes each
// patch that is awake through up to 8 generations, with a different patch in each lane of a vector.
//
// If a region is as it was two generations ago, then in one more generation so is all but its
// border, whatever the rule. So a patch can sleep through a pass of 8 generations if no cell within
// 8 of it differs from two generations before. Still lifes and blinkers then cost nothing.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <lanelife/board.hpp>
#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>

#include "board/cell_source.hpp"
#include "board/window.hpp"
#include "engine/area_edit.hpp"
#include "engine/patches/patch_map.hpp"
#include "engine/stepper.hpp"

namespace lanelife::engine {

/// Whatever throws for want of memory leaves the cells whole.
class SparseCells final : public CellSource {
 public:
  /// All dead. The settings have a compiled rule, and PatchMap::supports() the bounds.
  SparseCells(const Settings& settings, runtime::MemoryBudget& budget, runtime::ThreadPool& pool,
              const Bounds& bounds);

  /// These two bring cells to life.
  void add(ConstBoardView board, Point corner);
  void add(const CellSet& cells);
  /// Makes a new world a copy of one with the same bounds. What slept there sleeps on, unless the
  /// rule differs.
  void copy_from(const SparseCells& other);

  /// Updates a board that covers every live cell. It must be all dead, or as it was at the latest
  /// note_written().
  void write_to(BoardView board, Point corner) const;
  /// Says that the world's board now has these cells.
  void note_written();
  /// After this it may outlive the constructor's arguments, as a CellSource only.
  void leave_budget() {
    count_changes();  // So that no later call writes.
    map_.leave_budget();
  }

  [[nodiscard]] bool get(Point cell) const;
  void set(Point cell, bool alive);
  void apply(const AreaEdit& change);
  /// As PieceSource's, for a window within the bounds. Patches that touch are joined in one piece.
  void for_each_row_of_pieces(Box window, const PieceSource::Visitor& visit) const;
  /// Counts only the patches that have changed since it was last asked.
  [[nodiscard]] std::uint64_t population() const override;
  [[nodiscard]] std::optional<Box> bounding_box() const override;
  void for_each_word(const WordVisitor& visit) const override;
  /// How many words that visits.
  [[nodiscard]] std::uint64_t live_words() const;

  /// Advances by one pass, or by all of `most` if nothing moves, and returns the generations.
  std::uint64_t advance(std::uint64_t most);

  /// How many patches the latest pass stepped, counting the spare lanes of its last vector.
  [[nodiscard]] std::uint64_t stepped() const {
    const std::uint64_t lanes = settings_.compiled->lanes();
    return (awake_.size() + lanes - 1) & ~(lanes - 1);
  }
  /// A box around every live cell, found without looking at them.
  [[nodiscard]] std::optional<Box> rough_box() const;

 private:
  [[nodiscard]] std::span<const kernel::Word> rows_of(const Patch& patch) const {
    return std::span(patch.rows(parity_)).first(patch.height);
  }
  Patch& edit(Point index);
  void note_change(Patch& patch);
  void count_changes() const;
  void make_patches_for_births(const AreaEdit& change);
  [[nodiscard]] Board joined(std::span<const Point> indices) const;
  void drop_empty_now_and_then();
  void wake_neighbours();
  void finish_pass(int generations);

  PatchMap map_;
  const Settings& settings_;
  const runtime::MemoryBudget& budget_;
  runtime::ThreadPool& pool_;
  int parity_ = 0;
  std::uint64_t pass_ = 0;
  std::vector<Patch*> changed_;  ///< Those whose `wakes` is not empty.
  std::vector<Patch*> awake_;
  mutable Patch* first_uncounted_ = nullptr;
  mutable std::array<std::uint64_t, 2> counted_{};  ///< The sum of every patch's `counted`.
  std::size_t size_after_drop_ = 0;
  std::uint64_t pass_of_drop_ = 0;
};

}  // namespace lanelife::engine
