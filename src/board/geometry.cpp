#include <algorithm>

#include <lanelife/error.hpp>
#include <lanelife/geometry.hpp>

#include "board/storage.hpp"

namespace lanelife {

std::string to_string(Point point) {
  return '(' + std::to_string(point.x) + ", " + std::to_string(point.y) + ')';
}

std::string to_string(Size size) {
  return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

Box enclosing(Box a, Box b) {
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

Box overlap(Box a, Box b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

void throw_off_the_plane() {
  throw Error(ErrorCode::invalid_argument, "a cell would lie 2^62 or more from the origin");
}

void throw_near_last_coordinate() {
  throw Error(ErrorCode::unsupported, "the pattern has come too near the coordinate 2^62");
}

}  // namespace lanelife
