#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/objects/cells.hpp"
#include "analysis/objects/plane.hpp"

namespace lanelife::objects {

/// Every phase of a pattern that repeats when it is alone, in the same place or another.
struct Orbit {
  /// Runs the cells, of which there must be one, until they repeat, for at most `longest_period`.
  static std::optional<Orbit> of(PlaneEngine& engine, CellSpan cells, std::uint64_t longest_period);

  [[nodiscard]] std::int64_t period() const { return std::ssize(phases); }
  [[nodiscard]] bool moves() const { return displacement != Point{}; }

  struct Moment {
    CellSpan cells;
    Point shift;  ///< To add to each.
  };
  /// At any time, before the first phase too.
  [[nodiscard]] Moment at(std::int64_t time) const;

  std::vector<Cells> phases;
  Point displacement;
  /// Holds every cell at every time, if it moves along at the orbit's mean velocity.
  Box reach;
  runtime::MemoryBudget::Reservation memory;
};

}  // namespace lanelife::objects
