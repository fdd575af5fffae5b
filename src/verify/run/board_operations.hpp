#pragma once

#include <optional>

#include <lanelife/board.hpp>

#include "kernels/kernel.hpp"
#include "verify/run/guarded_board.hpp"

namespace lanelife::verify {

/// Counts, bounds, compares, combines and converts `cells`, laid out as the setup says, and holds
/// each answer to a loop over single cells.
std::optional<Fault> check_operations(const kernel::BoardOperations& operations,
                                      system::GuardedPool& pool, const Board& cells,
                                      const Setup& setup);

}  // namespace lanelife::verify
