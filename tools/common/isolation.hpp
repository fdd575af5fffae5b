// Runs kernels in child processes, so that one that crashes or hangs can be reported.
#pragma once

#include "verify/run/isolation.hpp"

namespace lanelife::cli {

/// A verify::Isolation that forks for each piece of work, so this process must have one thread.
/// As many run at once as there are cores.
std::vector<verify::Transcript> run_in_children(std::span<const verify::IsolatedWork> all_work,
                                                std::chrono::milliseconds timeout);

}  // namespace lanelife::cli
