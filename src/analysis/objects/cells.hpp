// Lists of cells, which suit the small objects that a pattern leaves.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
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

/// Union-find over the numbers from 0. A group's root is its least member.
class Groups {
 public:
  explicit Groups(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), std::size_t{0});
  }

  std::size_t root(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::size_t a, std::size_t b) {
    a = root(a);
    b = root(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  struct Numbering {
    std::vector<std::size_t> group_of;
    std::size_t count = 0;
  };
  /// Numbers the groups from 0, in the order of their roots.
  [[nodiscard]] Numbering number() const {
    Numbering numbering{parents_};
    std::vector<std::size_t>& group_of = numbering.group_of;
    for (std::size_t i = 0; i < group_of.size(); ++i)
      group_of[i] = parents_[i] == i ? numbering.count++ : group_of[parents_[i]];
    return numbering;
  }

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace lanelife::objects
