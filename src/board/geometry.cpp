#include <lanelife/geometry.hpp>

namespace lanelife {

std::string to_string(Point point) {
  return '(' + std::to_string(point.x) + ", " + std::to_string(point.y) + ')';
}

std::string to_string(Size size) {
  return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

}  // namespace lanelife
