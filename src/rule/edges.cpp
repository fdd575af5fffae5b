#include <lanelife/edges.hpp>
#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "rule/bounds.hpp"

namespace lanelife {
namespace {

/// Where a position along one of the shifted or twisted sides comes out on the other. `beyond` is
/// 1 past the bottom or the right, and -1 past the top or the left.
std::int64_t position_after_crossing(const Edges& edges, std::int64_t along, std::int64_t length,
                                     int beyond) {
  if (edges.kind() == Edges::Kind::torus) return along + beyond * (edges.shift() % length);
  return length - 1 - along - (length % 2 == 0 ? edges.shift() : 0);
}

/// 1 past the end of an axis, -1 before its start, and 0 within it.
int side_crossed(std::int64_t position, std::int64_t length) {
  return int{position >= length} - int{position < 0};
}

}  // namespace

void Edges::require_fit(Size size) const {
  if (*this == torus() || *this == dead()) return;
  if (size.width == 0 || size.height == 0) {
    throw Error(ErrorCode::invalid_argument,
                "twisted or shifted edges need a width and a height, not " + describe_bounds(size));
  }
  if (kind_ == Kind::sphere && size.width != size.height) {
    throw Error(ErrorCode::invalid_argument, "a sphere must be square, not " + to_string(size));
  }
}

std::optional<Point> Edges::cell_at(Point position, Size board) const {
  const auto [width, height] = board;
  auto [x, y] = position;
  const int across = side_crossed(x, width);
  const int down = side_crossed(y, height);
  if (across == 0 && down == 0) return position;
  if (kind_ == Kind::dead) return std::nullopt;

  if (kind_ == Kind::cross_surface || kind_ == Kind::sphere) {
    const Point nearest{x - across, y - down};
    if (across != 0 && down != 0) return nearest;
    if (kind_ == Kind::sphere) return Point{nearest.y, nearest.x};
    return Point{width - 1, height - 1} - nearest;
  }

  if (sides_ == Sides::top_and_bottom && down != 0)
    x = position_after_crossing(*this, x, width, down);
  if (sides_ == Sides::left_and_right && across != 0)
    y = position_after_crossing(*this, y, height, across);
  return Point{bits::wrap(x, width), bits::wrap(y, height)};
}

}  // namespace lanelife
