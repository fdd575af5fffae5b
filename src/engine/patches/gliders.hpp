// Gliders that have left the rest of a pattern behind, on the plane. They need no stepping, since
// the generation says where each is.
//
// A cell's lead, for a diagonal heading (dx, dy), is x * dx + y * dy. A glider's lead grows by one
// in two generations. So it stays free while every cell in patches has a lead that is well short of
// its own:
//
//   . . . . . . . . . . . /  # .       heading (1, -1)
//    the patches . . . . /   # #
//   . . . . . . . . . . /   # . #
//                      / gap
//
// Free gliders never meet each other. Those of one heading keep their distance. Of two that differ,
// one was in the patches while the other was free, and its lead for the other's heading never
// grows.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include <lanelife/geometry.hpp>
#include <lanelife/rule.hpp>

#include "runtime/memory.hpp"

namespace lanelife::engine {

inline constexpr std::array<Point, 4> headings{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

constexpr std::int64_t lead_of(Point cell, Point heading) {
  return cell.x * heading.x + cell.y * heading.y;
}
/// The corner with the greatest lead.
constexpr Point front_of(Box box, Point heading) {
  return {heading.x > 0 ? box.right : box.left, heading.y > 0 ? box.bottom : box.top};
}

struct Glider {
  static constexpr int period = 4;
  static constexpr int population = 5;

  /// Those that occur in and around a glider.
  static const Rule::Table& neighbourhoods();
  /// Whether a glider flies under this rule as it does in Life.
  static bool flies_under(const Rule& rule);

  [[nodiscard]] std::array<Point, population> cells() const;
  [[nodiscard]] Glider after(std::uint64_t generations) const;
  /// The least lead of its cells.
  [[nodiscard]] std::int64_t rear() const;

  Point centre;
  Point heading;
  int phase = 0;
};

class FreeGliders {
 public:
  /// The least gap in lead from which a pass cannot bring a glider and the patches together. Cells
  /// that share a neighbour are 4 or less apart. In a pass's first three generations the patches
  /// gain at most 3, since a rule with gliders has no birth from a lone corner, and a glider
  /// gains 1.
  static constexpr std::int64_t least_gap = 7;
  /// The patches must lie in this box while any glider is free, so that no lead overflows.
  static constexpr Box home{-(std::int64_t{1} << 58), -(std::int64_t{1} << 58),
                            std::int64_t{1} << 58, std::int64_t{1} << 58};

  explicit FreeGliders(runtime::MemoryBudget& budget) : budget_(budget) {}

  /// These two change nothing if they throw. The gliders that are added have one heading.
  void add(std::span<const Glider> gliders);
  void copy_from(const FreeGliders& other);
  void clear();
  /// After this it may outlive its budget, but must not change.
  void leave_budget() { reservation_ = {}; }

  /// How many of `most` generations leave every glider within the coordinates. Throws if none.
  [[nodiscard]] std::uint64_t room_for(std::uint64_t most) const;
  void advance(std::uint64_t generations);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// The greatest lead that a cell in patches may have.
  [[nodiscard]] std::int64_t greatest_safe_lead(std::size_t heading) const {
    return (streams_[heading].twice_rear >> 1) - least_gap;
  }
  /// Whether a live cell anywhere in the area would leave every glider free.
  [[nodiscard]] bool are_clear_of(Box area) const;

  /// A box that is at most a few cells too large.
  [[nodiscard]] std::optional<Box> rough_box() const;
  /// A row from `y` on, before which no glider has a cell.
  [[nodiscard]] std::optional<std::int64_t> first_row_from(std::int64_t y) const;
  /// As they are now.
  [[nodiscard]] std::vector<Glider> list() const;
  /// In no order. The time follows the gliders in the window's rows.
  void for_each_cell(Box window, const std::function<void(Point)>& visit) const;

 private:
  static constexpr std::int64_t far_ahead = std::int64_t{1} << 62;
  /// With its node in a set.
  static constexpr std::uint64_t bytes_per_glider = 96;

  struct InReadingOrder {
    bool operator()(const Glider& a, const Glider& b) const;
  };

  /// The gliders of one heading.
  struct Stream {
    std::set<Glider, InReadingOrder> starts;  ///< Where each would have been at time 0.
    Box centres;                              ///< Of those.
    /// Twice the least Glider::rear(), plus 1 in an odd phase. A rear gains 1 on entering each even
    /// phase, so this gains 1 in every generation.
    std::int64_t twice_rear = far_ahead;
  };

  /// How far every glider of a heading has come, in whole periods.
  [[nodiscard]] Point travel(Point heading) const;
  [[nodiscard]] Box box_of(std::size_t heading) const;
  [[nodiscard]] auto first_to_reach(std::size_t heading, std::int64_t y) const;

  runtime::MemoryBudget& budget_;
  runtime::MemoryBudget::Reservation reservation_;
  std::array<Stream, headings.size()> streams_;
  std::uint64_t size_ = 0;
  std::uint64_t time_ = 0;
  std::uint64_t last_time_ = UINT64_MAX;  ///< At which all are within the coordinates.
};

}  // namespace lanelife::engine
