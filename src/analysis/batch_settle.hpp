#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <lanelife/cycle.hpp>

#include "batch/worker.hpp"

namespace lanelife::analysis {

/// What settling in groups keeps for each board: so many other generations, and some bytes more.
inline constexpr std::size_t spare_boards = 4;
inline constexpr std::size_t bookkeeping_bytes = 160;

/// Settles the boards that start at `first`, one for each result.
void settle_share(BatchWorker& worker, Word* first, std::span<std::optional<Cycle>> results,
                  std::uint64_t max_steps);

}  // namespace lanelife::analysis
