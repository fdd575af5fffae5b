#pragma once

#include <span>

#include <lanelife/board.hpp>

#include "engine/compiled_rule.hpp"
#include "engine/patches/patch.hpp"
#include "engine/policy.hpp"

namespace lanelife::engine {

struct PatchPass {
  int parity;       ///< Of the generation that it starts from.
  int generations;  ///< At most kernel::patch_halo.
  int least_height;
};

/// Works out the pass for each patch, and which patches its changes wake. It writes nothing that
/// another patch reads, so threads can share a pass. After more than one generation, the rows of
/// the starting parity are therefore left in Patch::spare().
void advance_patches(const CompiledRule& rule, const PatchPass& pass,
                     std::span<Patch* const> patches);

/// Estimates how a board would do in patches, by stepping a few dozen samples for two generations.
/// It stops early if the first are all awake.
Activity sample_activity(const CompiledRule& rule, ConstBoardView board);

}  // namespace lanelife::engine
