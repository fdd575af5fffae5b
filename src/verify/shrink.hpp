#pragma once

#include "verify/trial.hpp"

namespace lanelife::verify {

/// The simplest failure that can be found from a failed trial's, or that one if it does not repeat.
Failure shrink(const Subject& subject, const Trial& failed, const Harness& options);

}  // namespace lanelife::verify
