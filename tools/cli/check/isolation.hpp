#pragma once

#include "verify/run/isolation.hpp"

namespace lanelife::cli {

/// A verify::Isolation that runs each job in a copy of this process, which must have one thread.
/// As many run at once as there are cores.
std::vector<verify::Transcript> run_in_children(std::span<const verify::IsolatedWork> jobs,
                                                std::chrono::milliseconds patience);

}  // namespace lanelife::cli
