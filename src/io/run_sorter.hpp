#pragma once

#include <cstdint>
#include <deque>

#include <lanelife/cell_set.hpp>

namespace lanelife::io {

/// Gathers live cells that come in any order, perhaps more than once, and however far apart.
class RunSorter {
 public:
  explicit RunSorter(std::uint64_t max_memory);

  void add(Point cell);

  [[nodiscard]] CellSet finish() &&;

 private:
  struct Run {
    std::int64_t y;
    std::int64_t left;
    std::int64_t end;  ///< One past the last cell.
  };

  std::uint64_t max_memory_;
  std::deque<Run> runs_;  // Grows without a copy, and shrinks as the CellSet grows.
};

}  // namespace lanelife::io
