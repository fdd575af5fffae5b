#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/board.hpp>
#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>

#include "engine/stepper.hpp"
#include "runtime/memory.hpp"

namespace lanelife::engine {

/// Cells on one board, the window. Along a finite side it is the whole world. Along an endless one
/// it follows the pattern, with a margin that no cell can cross in a slice, so what lies beyond the
/// board there does not matter.
class DenseCells {
 public:
  /// The most generations in a slice along an endless side, and so the least margin.
  static constexpr std::int64_t least_margin = 128;
  /// What a window gets when it moves, so that it need not move for every slice.
  static constexpr std::int64_t usual_margin = least_margin * 3 / 2;

  /// The window for these cells and a margin around them. Throws if it leaves the coordinates.
  static Box window_around(const Bounds& bounds, std::optional<Box> cells, std::int64_t margin);

  /// The caller's board, as the whole of a finite world.
  DenseCells(Stepper& stepper, runtime::MemoryBudget& budget, const Bounds& bounds,
             BoardView board);
  /// Throws if a cell lies outside the window.
  DenseCells(Stepper& stepper, runtime::MemoryBudget& budget, const Bounds& bounds, CellSet cells,
             Box window);

  [[nodiscard]] BoardView board() const { return board_; }
  [[nodiscard]] Box window() const { return Box::at(corner_, board_.size()); }
  /// Not for the caller's board.
  [[nodiscard]] CellSet take_cells();

  [[nodiscard]] bool get(Point cell) const;
  void set(Point cell, bool alive);
  /// Grows the window, if need be, to hold an area within the bounds.
  void cover(Box area);
  [[nodiscard]] std::uint64_t population() const { return lanelife::population(board_); }
  [[nodiscard]] std::optional<Box> bounding_box() const;

  /// Whether two generations would change no cell of a finite world. It steps a copy, and is false
  /// if there is no memory for one.
  [[nodiscard]] bool is_settled();

  /// Advances by one slice of `most`, and returns the generations.
  std::uint64_t advance(std::uint64_t most);

 private:
  /// An error names the size between `before` and `after`.
  runtime::MemoryBudget::Reservation reserve_board(Size size, const char* before,
                                                   const char* after);
  void move_window(Box target);

  Stepper& stepper_;
  runtime::MemoryBudget& budget_;
  Bounds bounds_;
  runtime::MemoryBudget::Reservation reservation_;  ///< For `owned_`.
  std::optional<Board> owned_;
  BoardView board_;
  Point corner_;
};

}  // namespace lanelife::engine
