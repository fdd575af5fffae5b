#include <lanelife/edges.hpp>

#include "board/bits.hpp"

namespace lanelife {

std::optional<Point> Edges::cell_at(Point position, Size board) const {
  if (Box::at({}, board).contains(position)) return position;
  if (kind_ == Kind::dead) return std::nullopt;
  return Point{bits::wrap(position.x, board.width), bits::wrap(position.y, board.height)};
}

}  // namespace lanelife
