// A stack is boards of a batch that are stepped where they lie, as one tall board. The row sweep
// then fills every vector, however few rows a board has.
//
// That gets each board's first and last rows wrong, since they see the boards next to them. So the
// rows around each board's edge are copied beforehand to a second tall board, whose results replace
// those two:
//
//   row h - 2
//   row h - 1   ->  the new last row
//   dead cells      if the edges are dead
//   row 0       ->  the new first row
//   row 1
#pragma once

#include <cstddef>
#include <cstdint>

#include <lanelife/bounds.hpp>

#include "engine/rows/row_stepper.hpp"

namespace lanelife::batch {

class StackStepper {
 public:
  /// Whether such boards can be stacked, and would otherwise leave part of a vector empty.
  static bool suits(const Bounds& board, std::int64_t lanes);

  StackStepper(const Bounds& board, const kernel::Kernel& kernel,
               const engine::LayoutPolicy& policy)
      : plan_(engine::plan_rows(board, kernel, policy, 1)) {}

  /// The boards lie one after another from `first`.
  void advance(const engine::CompiledRule& rule, kernel::Word* first, std::size_t count,
               std::uint64_t generations) const;

 private:
  void step(const engine::CompiledRule& rule, kernel::Word* first, std::ptrdiff_t count) const;

  engine::RowPlan plan_;
};

}  // namespace lanelife::batch
