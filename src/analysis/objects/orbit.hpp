#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/objects/cells.hpp"
#include "analysis/objects/plane.hpp"

namespace lanelife::objects {

/// Every phase of a pattern that repeats when it is alone, in the same place or another.
struct Orbit {
  struct Most {
    std::uint64_t period;
    std::uint64_t population;
  };
  /// Runs the cells, of which there must be one, until they repeat or pass one of `most`.
  static std::optional<Orbit> of(PlaneEngine& engine, CellSpan cells, Most most);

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
