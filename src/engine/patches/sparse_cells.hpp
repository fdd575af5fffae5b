// The patch layout steps only where something is happening. The world is cut into patches of up to
// 56 by 64 cells, kept in a hash table, and there are none where it is empty. A pass takes the
// bands of 8 rows that are awake through up to 4 generations, with a different patch in each lane
// of a vector.
//
// If a region is as it was two generations ago, then in one more generation so is all but its
// border, whatever the rule. So a band can sleep through a pass of 4 generations if no cell within
// 4 of it differs from two generations before. Still lifes and blinkers then cost nothing.
//
// Nor do gliders that have escaped, which gliders.hpp keeps apart. They all go back into patches if
// the pattern or an edit gets as far as any of them in its direction of travel.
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
#include "engine/patches/gliders.hpp"
#include "engine/patches/patch_map.hpp"
#include "engine/patches/patch_pass.hpp"
#include "engine/stepper.hpp"

namespace lanelife::engine {

/// Whatever throws for want of memory leaves the cells whole. The methods that only read are in
/// sparse_reading.cpp.
class SparseCells final : public CellSource {
 public:
  /// All dead. The settings have a compiled rule, and PatchMap::supports() the bounds.
  SparseCells(const Settings& settings, runtime::MemoryBudget& budget, runtime::ThreadPool& pool,
              const Bounds& bounds);

  /// These three bring the cells of a new world to life.
  void add(ConstBoardView board, Point corner);
  void add(const CellSet& cells);
  void add(std::span<const Point> cells);
  /// Throws unless there is memory for a pass over every patch.
  void require_room_to_step() const;
  /// Makes a new world a copy of one with the same bounds. What slept there sleeps on, unless the
  /// rule differs.
  void copy_from(const SparseCells& other);

  /// Updates a board that covers every live cell. It must be all dead, or as it was at the latest
  /// note_written().
  void write_to(BoardView board, Point corner) const;
  /// Says that a finite world's board now has these cells.
  void note_written();
  /// After this it may outlive the constructor's arguments, as a CellSource only.
  void leave_budget();
  /// Frees what only a pass needs.
  void release_spare_memory() { pass_.release_spare_memory(); }

  [[nodiscard]] bool get(Point cell) const;
  void set(Point cell, bool alive);
  void apply(const AreaEdit& change);
  /// As PieceSource's, for a window within the bounds. Patches that touch are joined in one piece.
  void for_each_row_of_pieces(Box window, const PieceSource::Visitor& visit) const;
  /// Counts only the patches that have changed since it was last asked.
  [[nodiscard]] std::uint64_t population() const override;
  [[nodiscard]] std::optional<Box> bounding_box() const override;
  void for_each_word(const WordVisitor& visit) const override;
  /// The most words that that visits.
  [[nodiscard]] std::uint64_t live_words() const;

  /// Advances by one pass, or by all of `most` if nothing is awake, and returns the generations.
  std::uint64_t advance(std::uint64_t most);
  /// Advances worlds by one pass that they share, so that small ones fill a vector between them.
  /// They have the same settings, and are all at even generations or all at odd ones. If this
  /// throws they are of no more use.
  static void advance_together(std::span<SparseCells* const> worlds, int generations,
                               PatchPass& pass);

  /// Every cell but the free gliders.
  [[nodiscard]] const PatchMap& patches() const { return map_; }
  [[nodiscard]] std::vector<Glider> list_free_gliders() const { return gliders_.list(); }
  /// Those that the latest pass stepped, or that were edited since. With none, all repeat in two
  /// generations.
  [[nodiscard]] std::span<Patch* const> recent_patches() const { return recent_; }

  /// The rows of patches that the latest pass stepped, as PatchPass::rows() counts them.
  [[nodiscard]] std::uint64_t stepped() const { return pass_.rows(); }
  [[nodiscard]] std::uint64_t free_gliders() const { return gliders_.size(); }
  /// A box around every live cell, found without looking at them.
  [[nodiscard]] std::optional<Box> rough_box() const;

 private:
  /// The present rows of a patch, or of its place with the free gliders there drawn in.
  struct ShownPatch {
    Box box;
    const kernel::Word* rows;
  };
  void for_each_row_of_patches(Box window,
                               const std::function<void(std::span<const ShownPatch>)>& visit) const;
  void count_changes() const;

  /// Comes before a change to cells that can reach these bands.
  Patch::Rows edit(Patch& patch, Bands reach);
  Patch::Rows edit(Patch& patch, Box area);
  void bring_to_life(Patch& patch, int y, kernel::Word cells);
  void note_change(Patch& patch);
  void make_patches_for_births(const AreaEdit& change);

  void put_in_patches(const FreeGliders& gliders);
  void recall_gliders();
  bool set_free(std::span<const Glider> gliders);
  void search_for_gliders_now_and_then(std::uint64_t work);

  void drop_empty_now_and_then();
  void drop_empty();
  void prepare_for_pass();
  void run(PatchPass& pass, int generations) const;
  void note_pass(std::uint64_t generations, std::uint64_t work);

  PatchMap map_;
  FreeGliders gliders_;
  const Settings& settings_;
  const runtime::MemoryBudget& budget_;
  runtime::ThreadPool& pool_;
  Box bounds_;
  bool may_free_gliders_;

  int parity_ = 0;
  PatchPass pass_;
  std::span<Patch* const> awake_;  ///< Its share of the pass that is under way.
  std::uint64_t passes_ = 0;
  /// The patches of the latest pass, and those edited since. No other has any `wakes`.
  std::vector<Patch*> recent_;

  mutable Patch* first_uncounted_ = nullptr;
  mutable std::array<std::uint64_t, 2> counted_{};  ///< The sum of every patch's `counted`.
  std::size_t size_after_drop_ = 0;
  std::uint64_t pass_of_drop_ = 0;
  std::uint64_t until_search_;  ///< In rows stepped.
};

}  // namespace lanelife::engine
