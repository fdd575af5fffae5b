#include "engine/strips/strip_stepper.hpp"

#include <algorithm>

#include "board/bits.hpp"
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
        first_rows_(memory_ + plan.tiles * plan.tile_words),
        rows_above_(first_rows_ + plan.slab_halo * words_) {}

  void advance() const {
    for (std::int64_t top = 0; top < board_.height(); top += plan_.slab_rows) {
      const std::int64_t end = std::min(top + plan_.slab_rows, board_.height());
      load(top, end);
      run_passes(top);
      if (end < board_.height()) {
        // Later slabs need these rows as they were.
        if (top == 0) save_rows(0, first_rows_);
        save_rows(end - generations_, rows_above_);
      }
      store(top, end);
    }
  }

 private:
  void for_each_tile(const auto& work) const {
    pool_.run(plan_.tiles, [&](int index) { work(StripTile(rule_, plan_, memory_, index)); });
  }

  void load(std::int64_t top, std::int64_t end) const {
    const auto source = [&](std::int64_t slab_row) -> const Word* {
      if (plan_.slab_halo != 0 && slab_row >= end - top + 2 * generations_) return nullptr;
      const std::int64_t y = bits::wrap(top - generations_ + slab_row, plan_.torus.height);
      if (y == board_.height()) return nullptr;
      if (y >= top) return board_.row(y);
      return slab_row < generations_ ? rows_above_ + slab_row * words_ : first_rows_ + y * words_;
    };
    const std::int64_t start = bits::wrap(-generations_, plan_.torus.width);
    for_each_tile([&](const StripTile& tile) { tile.load(source, start); });
  }

  void run_passes(std::int64_t top) const {
    if (plan_.narrow()) return StripTile(rule_, plan_, memory_, 0).advance_narrow(generations_);
    for (std::int64_t left = generations_; left > 0; left -= plan_.pass_generations) {
      const std::int64_t pass = std::min(left, plan_.pass_generations);
      // Where the dead row and column cross. By the end that has drifted to just before cell (0,
      // 0).
      const Point dead_cross{left - 1, left - 1 - top};
      for_each_tile([&](const StripTile& tile) { tile.fill_halo_rows(pass); });
      for_each_tile([&](const StripTile& tile) { tile.advance(pass, dead_cross); });
    }
  }

  void store(std::int64_t top, std::int64_t end) const {
    const auto target = [&](std::int64_t slab_row) {
      return top + slab_row < end ? board_.row(top + slab_row) : nullptr;
    };
    for_each_tile([&](const StripTile& tile) { tile.store(target); });
  }

  void save_rows(std::int64_t first, Word* copy) const {
    for (std::int64_t y = 0; y < generations_; ++y) {
      std::copy_n(board_.row(first + y), words_, copy + y * words_);
    }
  }

  const StripPlan& plan_;
  const CompiledRule& rule_;
  runtime::ThreadPool& pool_;
  BoardView board_;
  std::int64_t generations_;
  std::int64_t words_;
  Word* memory_;
  Word* first_rows_;
  Word* rows_above_;
};

}  // namespace

void step_in_strips(const StripPlan& plan, const CompiledRule& rule, runtime::ThreadPool& pool,
                    Word* scratch, BoardView board, std::int64_t generations) {
  Slabs(plan, rule, pool, scratch, board, generations).advance();
}

}  // namespace lanelife::engine
