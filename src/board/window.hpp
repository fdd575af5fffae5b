// Reading a window of a world whose cells lie on several boards: as packed cells, as a density map
// or one by one. The time follows the window, or the boards in it if that is less.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include <lanelife/board.hpp>
#include <lanelife/geometry.hpp>

namespace lanelife {

/// A board whose top left cell is at `corner` of a world.
struct Piece {
  ConstBoardView cells;
  Point corner;

  [[nodiscard]] Box box() const { return Box::at(corner, cells.size()); }
};

class PieceSource {
 public:
  /// Receives one or more pieces that have the same rows, from left to right.
  using Visitor = std::function<void(std::span<const Piece> pieces)>;

  virtual ~PieceSource() = default;

  /// Goes from the top down. Each piece meets the window and may reach beyond it, and each live
  /// cell of the window is in exactly one.
  virtual void for_each_row_of_pieces(Box window, const Visitor& visit) const = 0;
};

/// The rectangle of this size at `corner`, as far as the coordinates go. Throws if the corner is
/// beyond them, or the size is empty.
Box window_at(Point corner, Size size, std::int64_t scale = 1);

/// These are the methods of Universe.
void read_cells(const PieceSource& world, Point corner, BoardView board);
void read_density(const PieceSource& world, Point corner, Size pixels, std::int64_t scale,
                  std::span<std::uint8_t> shades, std::size_t stride);
void read_live_cells(const PieceSource& world, Box window, const std::function<void(Point)>& visit);

}  // namespace lanelife
