// Positions and extents, in cells. x grows to the right and y grows downward.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>

#include <lanelife/export.h>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// Coordinates lie in [-max_coordinate, max_coordinate], so that no distance overflows.
inline constexpr std::int64_t max_coordinate = (std::int64_t{1} << 62) - 1;

struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;

  constexpr Point() = default;
  /// Takes any integer types, so that `{x, y}` is never a narrowing error.
  constexpr Point(std::integral auto column, std::integral auto row)
      : x(static_cast<std::int64_t>(column)), y(static_cast<std::int64_t>(row)) {}

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

struct Size {
  std::int64_t width = 0;
  std::int64_t height = 0;

  constexpr Size() = default;
  constexpr Size(std::integral auto columns, std::integral auto rows)
      : width(static_cast<std::int64_t>(columns)), height(static_cast<std::int64_t>(rows)) {}

  friend constexpr bool operator==(Size, Size) = default;
};

/// A rectangle that includes all four of its sides.
struct Box {
  std::int64_t left = 0;
  std::int64_t top = 0;
  std::int64_t right = 0;
  std::int64_t bottom = 0;

  [[nodiscard]] static constexpr Box at(Point corner, Size size) {
    return {corner.x, corner.y, corner.x + size.width - 1, corner.y + size.height - 1};
  }

  [[nodiscard]] constexpr Point corner() const { return {left, top}; }
  [[nodiscard]] constexpr Size size() const { return {right - left + 1, bottom - top + 1}; }
  [[nodiscard]] constexpr bool contains(Point cell) const {
    return left <= cell.x && cell.x <= right && top <= cell.y && cell.y <= bottom;
  }
  [[nodiscard]] constexpr bool contains(Box other) const {
    return contains(other.corner()) && contains(Point{other.right, other.bottom});
  }

  friend constexpr bool operator==(Box, Box) = default;
};

std::string to_string(Point point);  ///< "(3, -4)"
std::string to_string(Size size);    ///< "640x480"

}  // namespace lanelife
LANELIFE_END_EXPORTS
