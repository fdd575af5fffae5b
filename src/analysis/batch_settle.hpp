#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <lanelife/batch.hpp>

#include "batch/scheduler.hpp"

namespace lanelife::analysis {

/// BatchEngine::settle(), for callers that make their own scheduler.
std::vector<std::optional<Cycle>> settle_batch(batch::Scheduler& scheduler, BatchView boards,
                                               std::span<const Rule> rules, std::uint64_t max_steps,
                                               const BatchOptions& options = {});

}  // namespace lanelife::analysis
