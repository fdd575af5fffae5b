#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/board.hpp>
#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>

#include "engine/workshop.hpp"

namespace lanelife::engine {

/// Cells on one board, the window. Along a finite side it is the whole world. Along an endless one
/// it follows the pattern, with a margin that no cell can cross in the next few generations, so its
/// edges there are never felt.
class DenseCells {
 public:
  /// The most generations that one margin lasts.
  static constexpr std::int64_t margin = 128;

  /// The window for these cells and `room` around them. Throws if it leaves the coordinates.
  static Box window_around(const Bounds& bounds, std::optional<Box> cells, std::int64_t room);

  /// The caller's board, as the whole of a finite world.
  DenseCells(Workshop& workshop, const Bounds& bounds, BoardView board);
  DenseCells(Workshop& workshop, const Bounds& bounds, Board board, Point corner);

  [[nodiscard]] BoardView board() const { return board_; }
  [[nodiscard]] Box window() const { return Box::at(corner_, board_.size()); }
  [[nodiscard]] CellSet cells() const& { return CellSet(Board(board_), corner_); }
  /// Not for the caller's board.
  [[nodiscard]] CellSet cells() && { return CellSet(std::move(*owned_), corner_); }

  [[nodiscard]] bool get(Point cell) const;
  void set(Point cell, bool alive);
  [[nodiscard]] std::uint64_t population() const { return lanelife::population(board_); }
  [[nodiscard]] std::optional<Box> bounding_box() const;

  /// Advances as far towards `most` as the window allows, and returns the generations.
  std::uint64_t advance(std::uint64_t most);

 private:
  void move_window(Box target);

  Workshop& workshop_;
  Bounds bounds_;
  std::optional<Board> owned_;
  BoardView board_;
  Point corner_;
};

}  // namespace lanelife::engine
