#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>

#include "board/cell_source.hpp"
#include "board/window.hpp"
#include "engine/area_edit.hpp"
#include "engine/context.hpp"
#include "engine/dense_cells.hpp"
#include "engine/patches/sparse_cells.hpp"

namespace lanelife::engine {

/// Cells within bounds, on a board or in patches, whichever the policy says steps them faster. A
/// finite world keeps its board while it is in patches, so it can always go back. One that starts
/// in patches has not yet touched the board's memory, and does without if there is too little.
class World final : public PieceSource {
 public:
  /// Steps the caller's board, for `lifetime` generations at most. The board is up to date only
  /// after write_back().
  World(Context& context, BoardView board, std::uint64_t lifetime);
  World(Context& context, const Bounds& bounds, CellSet cells);
  /// A copy in the same layout. The two contexts may differ only in their rules.
  World(Context& context, const World& other);

  /// Says that `generations` are to come, in however many calls.
  void expect(std::uint64_t generations);

  /// Returns the generations done, which are fewer only if `go_on(done)` returned false between two
  /// slices. If this throws, the world is whole at the age that it reached.
  std::uint64_t advance(std::uint64_t generations, const auto& go_on) {
    const std::uint64_t start = age_;
    call_length_ = generations;
    while (age_ - start < generations) {
      if (age_ != start && !go_on(age_ - start)) break;
      advance_slice(generations - (age_ - start));
    }
    return age_ - start;
  }
  void advance(std::uint64_t generations) {
    advance(generations, [](std::uint64_t /*done*/) { return true; });
  }

  /// Brings a finite world's board up to date, in time that follows its patches.
  void write_back();
  /// Whether it is finite and has its board, so that stepping and edits cannot run out of memory.
  [[nodiscard]] bool has_whole_board() const { return dense_ && bounds_.finite(); }
  /// Whether that board is in use, and so the best way to read every cell.
  [[nodiscard]] bool is_read_as_board() const { return has_whole_board() && has_used_board_; }
  /// These two need that board. The first does not copy, and is valid until the next change.
  [[nodiscard]] ConstBoardView board();
  [[nodiscard]] CellSet copy_board() const;

  /// The generations advanced.
  [[nodiscard]] std::uint64_t age() const { return age_; }
  [[nodiscard]] bool is_sparse() const { return sparse_ != nullptr; }
  [[nodiscard]] std::uint64_t free_gliders() const { return sparse_ ? sparse_->free_gliders() : 0; }

  [[nodiscard]] bool get(Point cell) const;
  void set(Point cell, bool alive);
  /// If this throws, no cell has changed.
  void apply(const AreaEdit& change);
  void for_each_row_of_pieces(Box window, const Visitor& visit) const override;
  [[nodiscard]] std::uint64_t population() const;
  [[nodiscard]] std::optional<Box> bounding_box() const;

  [[nodiscard]] CellSet copy_cells() const;
  /// The most memory that the copy takes.
  [[nodiscard]] std::uint64_t bytes_of_copy() const;
  /// Neither copies. The first is valid until the next change, and the second leaves no cells.
  [[nodiscard]] CellSet borrow_cells();
  [[nodiscard]] CellSet take_cells();

 private:
  class BorrowedCells;

  /// Of any world, endless too: whether its cells are handed out as a board.
  [[nodiscard]] bool is_on_a_board() const { return !sparse_ || is_read_as_board(); }

  /// Does at least one of the generations that are `left` in this call.
  void advance_slice(std::uint64_t left);
  /// Each of these does some of `left`, or changes the layout, or both.
  void advance_dense(std::uint64_t left);
  void advance_sparse(std::uint64_t left);
  /// A board that patches do not support can skip only as a whole. It is tested now and then.
  [[nodiscard]] bool is_settled_without_patches(std::uint64_t left);
  void add_to_age(std::uint64_t generations);

  [[nodiscard]] Outlook outlook(std::uint64_t left) const;
  /// The area of the board that would hold what is now in patches.
  [[nodiscard]] double cells_on_a_board() const;
  [[nodiscard]] std::unique_ptr<SparseCells> make_patches() const;
  /// Throws if a pass over them would not fit.
  void keep_if_steppable(std::unique_ptr<SparseCells> patches);

  [[nodiscard]] bool starts_in_patches(const CellSet& cells, Box window) const;
  void choose_layout_for(const AreaEdit& change);
  /// These two keep the layout if memory is short.
  void go_sparse();
  void go_dense();
  void back_off();

  Context& context_;
  const LayoutPolicy& policy_;
  Bounds bounds_;
  bool may_skip_;
  std::unique_ptr<SparseCells> sparse_;
  std::optional<DenseCells> dense_;
  bool has_used_board_ = true;  ///< False for as long as it stays in the patches that it began in.

  std::uint64_t age_ = 0;
  std::uint64_t expected_age_ = 0;  ///< At the end of the job, as far as is known.
  bool ends_with_job_ = false;      ///< If so, the world will get no older than that.
  std::uint64_t call_length_ = 0;
  std::uint64_t until_review_ = 0;  ///< Generations before the policy is asked again.
  std::uint64_t last_wait_ = 0;     ///< The latest LayoutPolicy::next_wait().
};

}  // namespace lanelife::engine
