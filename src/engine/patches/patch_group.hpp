#pragma once

#include <span>

#include "engine/patches/patch.hpp"
#include "engine/workshop.hpp"

namespace lanelife::engine {

struct PatchPass {
  int parity;       ///< Of the generation that it starts from.
  int generations;  ///< At most kernel::patch_halo.
  int least_height;
};

/// Works out the pass for each patch, and what its changes stir. It writes nothing that another
/// patch reads, so threads can share a pass. After more than one generation, the plane of the
/// starting parity is therefore left in Patch::spare().
void advance_patches(const Workshop& workshop, const PatchPass& pass,
                     std::span<Patch* const> patches);

}  // namespace lanelife::engine
