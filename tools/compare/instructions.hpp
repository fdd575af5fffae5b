// The deterministic mode: instructions, as callgrind counts them, in place of time.
#pragma once

#include <functional>

#include "tools/compare/baseline.hpp"
#include "tools/compare/side.hpp"

namespace lanelife::compare {

/// What can be counted: valgrind hides AVX-512 from the programs that it runs.
Kernels countable_kernels(const Side& side);

/// The instructions of the stepping alone. Throws RunFailure.
Count count(const Side& side, const Workload& workload);

/// A side or a baseline. Throws RunFailure.
using Counter = std::function<Count(const Workload&)>;

/// Counts the rows that have no verdict. `limit` is on NEW's count over OLD's.
void compare_counts(const Counter& old_count, const Counter& new_count, double limit, Rows& rows);

}  // namespace lanelife::compare
