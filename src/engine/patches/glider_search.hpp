// Where patches and free gliders meet: which gliders may leave the patches, and whether the patches
// have caught up with those that did. Both are for the whole plane.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "engine/patches/gliders.hpp"
#include "engine/patches/patch_map.hpp"

namespace lanelife::engine {

/// Whether a cell of these patches, in either generation, is too near a free glider.
bool have_caught_up(const PatchMap& map, std::span<Patch* const> patches,
                    const FreeGliders& gliders);

/// Peels gliders from each corner of the pattern, outermost first, for as long as the outermost
/// cell belongs to one that is flying away.
struct GliderSearch {
  /// Receives gliders that have a wide enough gap behind them, and whose cells are already dead. If
  /// it returns false they come back to life.
  using Taker = std::function<bool(std::span<const Glider>)>;

  /// Returns how many patches it looked at. If it throws, no cell has changed but those taken.
  [[nodiscard]] std::uint64_t run(const Taker& take) const;

  PatchMap& map;
  std::span<Patch* const> awake;  ///< Every patch that was woken for `pass`.
  std::uint64_t pass;
  int parity;
};

}  // namespace lanelife::engine
