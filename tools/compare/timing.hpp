// Compares the times of two sides, in pairs of runs.
#pragma once

#include <chrono>

#include "tools/compare/side.hpp"

namespace lanelife::compare {

/// Times the rows that have no verdict, until each is shown to be within the
/// `limit` on NEW's time over OLD's, or over it, or until the budget is spent.
void compare_times(const Side& old_side, const Side& new_side, double limit,
                   std::chrono::duration<double> budget, Rows& rows);

}  // namespace lanelife::compare
