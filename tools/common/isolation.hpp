// Runs kernels so that one that crashes or hangs can be reported.
#pragma once

#include "verify/run/isolation.hpp"

namespace lanelife::cli {

/// A verify::Isolation. It forks for each piece of work, so this process must have one thread, and
/// as many run at once as there are cores. Windows cannot fork, and uses a thread for each in turn.
std::vector<verify::Transcript> run_isolated(std::span<const verify::IsolatedWork> all_work,
                                             std::chrono::milliseconds timeout);

}  // namespace lanelife::cli
