#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/compiled_rule.hpp"
#include "engine/strips/strip_plan.hpp"

namespace lanelife::engine {

/// One thread's share of a slab, in the strip layout. The slab's rows are dealt out in segments of
/// `tile_rows`: to each lane of tile 0, then to each lane of tile 1, and so on.
class StripTile {
 public:
  using Word = kernel::Word;

  /// `memory` is that of all the tiles. Their cells have moved left by `drift` vectors.
  StripTile(const CompiledRule& rule, const StripPlan& plan, Word* memory, int index,
            std::int64_t drift)
      : rule_(rule), plan_(plan), memory_(memory), index_(index), drift_(drift) {}

  /// Converts the tile's rows. `find(r, sources, lane)` gives that lane row r of the slab.
  void load(const auto& find) const {
    kernel::StripSources sources{};
    sources.width = plan_.board.width;
    for (std::int64_t y = 0; y < plan_.tile_rows; ++y) {
      for (std::int64_t lane = 0; lane < plan_.lanes; ++lane)
        find(slab_row(lane, y), sources, lane);
      rule_.kernel().pack_strips(sources, plan_.shape, row(index_, y), spare_row());
    }
  }

  /// Converts back. `target(r)` is where row r of the slab goes, or null if it is not wanted.
  void store(const auto& target) const {
    std::array<Word*, kernel::most_lanes> targets{};
    for (std::int64_t y = 0; y < plan_.tile_rows; ++y) {
      for (std::int64_t lane = 0; lane < plan_.lanes; ++lane)
        targets[lane] = target(slab_row(lane, y));
      rule_.kernel().unpack_strips(row(index_, y), plan_.shape.columns, targets.data(),
                                   plan_.board.width, spare_row());
    }
  }

  /// Copies the rows that follow each lane's, enough for a pass. No tile may be advancing.
  void fill_halo_rows(std::int64_t generations) const;

  /// Advances one pass, which adds to the drift. With dead edges, `dead_row` is where in the slab
  /// that row now is.
  void advance(std::int64_t generations, std::int64_t dead_row) const;

  /// Moves the cells back to where they would be with no drift.
  void undo_drift() const;

 private:
  /// From `first` up to `end`.
  struct Range {
    std::int64_t first;
    std::int64_t end;

    /// Where a block has moved to.
    [[nodiscard]] Range after(std::int64_t generations) const {
      return {std::max<std::int64_t>(first - 2 * generations, 0), end - 2 * generations};
    }
  };

  [[nodiscard]] StripTile drifted(std::int64_t more) const {
    return {rule_, plan_, memory_, index_, drift_ + more};
  }
  [[nodiscard]] Word* spare_row() const { return memory_ + index_ * plan_.tile_words; }
  [[nodiscard]] Word* row(std::int64_t tile, std::int64_t y) const {
    return memory_ + tile * plan_.tile_words + plan_.spare_words +
           (plan_.most_drift - drift_) * plan_.lanes + y * plan_.pitch;
  }
  [[nodiscard]] std::int64_t slab_row(std::int64_t lane, std::int64_t y) const {
    return (index_ * plan_.lanes + lane) * plan_.tile_rows + y;
  }
  [[nodiscard]] kernel::StripArea area(Range columns, Range rows) const {
    return {row(index_, rows.first) + columns.first * plan_.lanes, plan_.pitch,
            columns.end - columns.first, rows.end - rows.first};
  }

  /// The first word of the row that lies `y` rows past the end of the last lane.
  [[nodiscard]] const Word* below_last_lane(std::int64_t y) const;
  /// One generation of one block. `next` is the block that follows once none are left in the pass.
  void sweep(Range columns, Range rows, const Word* next, std::int64_t generations_left,
             std::int64_t dead_row) const;
  /// These clear the dead cells that lie in a block. The strips start at `first_column`.
  void clear_dead_columns(Range columns, Range rows, std::int64_t first_column) const;
  void clear_dead_row(Range columns, Range rows, std::int64_t dead_row) const;

  const CompiledRule& rule_;
  const StripPlan& plan_;
  Word* memory_;
  int index_;
  std::int64_t drift_;
};

}  // namespace lanelife::engine
