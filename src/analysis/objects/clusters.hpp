// Cuts a pattern into clusters that share no neighbour, by a flood fill of its patches.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/objects/cells.hpp"
#include "engine/patches/gliders.hpp"
#include "engine/patches/patch_map.hpp"

namespace lanelife::objects {

/// Lists of cells are short-lived, so they are checked against the limit but not reserved.
void require_room_for_list(const runtime::MemoryBudget& budget, std::uint64_t cells);

class Clusters {
 public:
  /// The live cells are the patches' generation of this parity, and the gliders, each of which is a
  /// cluster. Cells of the other generation only join clusters together. The patches are used as
  /// working memory, and are as they were unless this throws.
  Clusters(const engine::PatchMap& map, int parity, std::span<const engine::Glider> gliders,
           const runtime::MemoryBudget& budget);

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] CellSpan operator[](std::size_t i) const {
    return CellSpan(cells_).subspan(starts_[i], starts_[i + 1] - starts_[i]);
  }
  [[nodiscard]] std::uint64_t population() const { return cells_.size(); }
  /// No fewer than the cells of both generations together.
  [[nodiscard]] std::uint64_t most_cells() const { return most_cells_; }

 private:
  /// Makes a cluster of the cells that were added since the last, if there are any.
  void end_cluster();

  Cells cells_;
  std::vector<std::size_t> starts_;
  std::uint64_t most_cells_ = 0;
};

}  // namespace lanelife::objects
