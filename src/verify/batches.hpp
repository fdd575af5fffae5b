#pragma once

#include <optional>
#include <vector>

#include "system/guarded_memory.hpp"
#include "verify/plan.hpp"
#include "verify/subject.hpp"

namespace lanelife::verify {

/// Cases whose setup asks for a batch.
std::vector<Recipe> boards_in_batches(Chooser& choose);

/// Mixes copies of the case's board with other boards. It steps them all, and then settles them
/// all with the case's generations as the limit.
std::optional<Fault> run_batch(const engine::KernelEntry& entry, system::GuardedPool& pool,
                               const Case& call, const Board& expected);

}  // namespace lanelife::verify
