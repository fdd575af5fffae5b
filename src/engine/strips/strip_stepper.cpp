#include "engine/strips/strip_stepper.hpp"

#include <algorithm>

#include "board/bits.hpp"
#include "engine/beyond_edges.hpp"
#include "engine/strips/strip_tile.hpp"

namespace lanelife::engine {
namespace {

using kernel::Word;

/// Takes the slabs of a board through the same generations, from the top down.
class Slabs {
 public:
  Slabs(const StripPlan& plan, const CompiledRule& rule, runtime::ThreadPool& pool, Word* scratch,
        BoardView board, std::int64_t generations)
      : plan_(plan),
        rule_(rule),
        pool_(pool),
        board_(board),
        generations_(generations),
        words_(static_cast<std::int64_t>(words_per_row(board.width()))),
        memory_(scratch),
        rows_below_(memory_ + plan.tiles * plan.tile_words),
        rows_above_(rows_below_ + plan.slab_halo * words_),
        side_words_(rows_above_ + plan.slab_halo * words_) {}

  void advance() {
    if (plan_.has_side_words()) copy_side_words(board_, plan_.edges, side_words_);
    save_rows(-generations_, rows_above_);
    save_rows(board_.height(), rows_below_);
    for (std::int64_t top = 0; top < board_.height(); top += plan_.slab_rows) {
      const std::int64_t end = std::min(top + plan_.slab_rows, board_.height());
      drift_ = 0;
      load(top, end);
      run_passes(top);
      if (end < board_.height()) save_rows(end - generations_, rows_above_);
      store(top, end);
    }
  }

 private:
  void for_each_tile(const auto& work) const {
    pool_.run(plan_.tiles,
              [&](int index) { work(StripTile(rule_, plan_, memory_, index, drift_)); });
  }

  /// Row `y` as it was at the start, or null if it is dead or out of the slab's reach.
  [[nodiscard]] const Word* original_row(std::int64_t y, std::int64_t top, std::int64_t end) const {
    if (plan_.slab_halo == 0) {
      y = on_torus(y);
      return y == board_.height() ? nullptr : board_.row(y);
    }
    if (y >= end + generations_) return nullptr;
    if (y < top) return rows_above_ + (y - top + generations_) * words_;
    return y < board_.height() ? board_.row(y) : rows_below_ + (y - board_.height()) * words_;
  }

  [[nodiscard]] std::int64_t on_torus(std::int64_t y) const {
    return 0 <= y && y < plan_.torus.height ? y : bits::wrap(y, plan_.torus.height);
  }

  void load(std::int64_t top, std::int64_t end) const {
    // Whole turns round the torus are left out, which saves most divisions.
    const std::int64_t first =
        top - (plan_.slab_halo == 0 ? generations_ % plan_.torus.height : generations_);
    const auto find = [&](std::int64_t slab_row, kernel::StripSources& sources, std::int64_t lane) {
      const std::int64_t y = first + slab_row;
      sources.rows[lane] = original_row(y, top, end);
      if (!plan_.has_side_words()) return;
      sources.beyond_right[lane] = side_words_[2 * on_torus(y)];
      sources.beyond_left[lane] = side_words_[2 * on_torus(y) + 1];
    };
    for_each_tile([&](const StripTile& tile) { tile.load(find); });
  }

  void run_passes(std::int64_t top) {
    for (std::int64_t left = generations_; left > 0; left -= plan_.pass_generations) {
      const std::int64_t pass = std::min(left, plan_.pass_generations);
      if (drift_ + pass > plan_.most_drift) {
        for_each_tile([](const StripTile& tile) { tile.undo_drift(); });
        drift_ = 0;
      }
      // By the end, the dead row has moved up to just above the board's first.
      const std::int64_t dead_row = left - 1 - top;
      for_each_tile([&](const StripTile& tile) { tile.fill_halo_rows(pass); });
      for_each_tile([&](const StripTile& tile) { tile.advance(pass, dead_row); });
      drift_ += pass;
    }
  }

  void store(std::int64_t top, std::int64_t end) const {
    const auto target = [&](std::int64_t slab_row) {
      return top + slab_row < end ? board_.row(top + slab_row) : nullptr;
    };
    for_each_tile([&](const StripTile& tile) { tile.store(target); });
  }

  /// A slab's halo, before it is overwritten.
  void save_rows(std::int64_t first, Word* copy) const {
    for (std::int64_t y = 0; y < std::min(generations_, plan_.slab_halo); ++y) {
      copy_row(board_, plan_.edges, first + y, copy + y * words_);
    }
  }

  const StripPlan& plan_;
  const CompiledRule& rule_;
  runtime::ThreadPool& pool_;
  BoardView board_;
  std::int64_t generations_;
  std::int64_t words_;
  Word* memory_;
  Word* rows_below_;  ///< Of the board.
  Word* rows_above_;  ///< Of the slab.
  Word* side_words_;
  std::int64_t drift_ = 0;  ///< The vectors by which every tile has moved left.
};

}  // namespace

void step_in_strips(const StripPlan& plan, const CompiledRule& rule, runtime::ThreadPool& pool,
                    Word* scratch, BoardView board, std::int64_t generations) {
  Slabs(plan, rule, pool, scratch, board, generations).advance();
}

}  // namespace lanelife::engine
