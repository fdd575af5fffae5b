#pragma once

#include "verify/run/runner.hpp"

namespace lanelife::verify {

/// The simplest failing case that can be derived from `failed`. If that does not fail again by
/// itself, it is returned as it is.
Failure shrink(const KernelUnderTest& tested, const Outcome& failed, const RunOptions& options);

}  // namespace lanelife::verify
