// Lists of cells, which suit the small objects that a pattern leaves.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <lanelife/geometry.hpp>

namespace lanelife::objects {

/// Always in reading order.
using Cells = std::vector<Point>;
using CellSpan = std::span<const Point>;

inline constexpr auto in_reading_order = [](Point a, Point b) {
  return a.y != b.y ? a.y < b.y : a.x < b.x;
};

/// Cells that are further apart than this, across or down, share no neighbour.
inline constexpr int interaction_range = 2;

/// There must be a cell.
inline Box box_around(CellSpan cells) {
  const auto [left, right] = std::ranges::minmax(cells, {}, &Point::x);
  return {left.x, cells.front().y, right.x, cells.back().y};
}

/// Adds the live cells of a word, whose lowest bit is at `first`.
inline void append_word(Cells& cells, Point first, std::uint64_t word) {
  for (; word != 0; word &= word - 1) cells.push_back(first + Point{std::countr_zero(word), 0});
}

}  // namespace lanelife::objects
