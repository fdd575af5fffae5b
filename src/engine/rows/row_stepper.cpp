#include "engine/rows/row_stepper.hpp"

#include <algorithm>

#include "board/bits.hpp"
#include "engine/rows/row_halo.hpp"
#include "runtime/memory.hpp"

namespace lanelife::engine {
namespace {

using kernel::Word;
using kernel::words_per_cache_line;

class RowTile {
 public:
  RowTile(const CompiledRule& rule, const RowPlan& plan, BoardView board, const RowHalo& halo,
          Word* memory, std::int64_t top, std::int64_t end)
      : rule_(rule),
        plan_(plan),
        board_(board),
        halo_(halo),
        memory_(memory),
        top_(top),
        end_(end) {}

  /// Must come before any tile advances, since these rows belong to others.
  void copy_outer_rows() const {
    halo_.copy_outer_row(top_ - 1, row(0));
    halo_.copy_outer_row(end_, row_below_tile());
  }

  void advance() const {
    for (std::int64_t top = top_; top < end_; top += plan_.block_rows) {
      const std::int64_t rows = std::min(plan_.block_rows, end_ - top);
      if (top != top_) move_row(row(plan_.block_rows), row(0));
      halo_.copy_rows(top, std::min(rows + 1, end_ - top), row(1), plan_.pitch);
      if (top + rows == end_) move_row(row_below_tile(), row(rows + 1));
      advance_block(top, rows);
    }
  }

 private:
  [[nodiscard]] Word* row(std::int64_t index) const {
    return memory_ + words_per_cache_line + index * plan_.pitch;
  }
  [[nodiscard]] Word* row_below_tile() const { return row(plan_.block_rows + 2); }
  [[nodiscard]] Word* tails() const { return row(plan_.block_rows + 3); }

  void move_row(const Word* from, Word* to) const {
    std::copy_n(from - 1, plan_.words + 2, to - 1);
  }

  void advance_block(std::int64_t top, std::int64_t rows) const {
    const kernel::Kernel& kernel = rule_.kernel();
    const auto stride = static_cast<std::ptrdiff_t>(board_.stride());
    rule_.rows({row(1), plan_.pitch, board_.row(top), stride, plan_.body_vectors, rows});

    // A last vector that would spill past the width goes by way of working memory.
    const std::int64_t first = plan_.body_vectors * kernel.lanes;
    const std::int64_t last = plan_.words - 1;
    if (first > last) return;
    rule_.rows({row(1) + first, plan_.pitch, tails(), kernel.lanes, 1, rows});
    const Word mask = bits::tail_mask(board_.width());
    // Captured by value, or the compiler would load them again after each store to a cell.
    with_copier(last - first,
                [=, board = board_, lanes = kernel.lanes, tails = tails()](auto copy) {
                  for (std::int64_t y = 0; y < rows; ++y) {
                    const Word* tail = tails + y * lanes;
                    Word* cells = board.row(top + y);
                    copy(tail, cells + first);
                    cells[last] = bits::merge(cells[last], tail[last - first], mask);
                  }
                });
  }

  const CompiledRule& rule_;
  const RowPlan& plan_;
  BoardView board_;
  const RowHalo& halo_;
  Word* memory_;
  std::int64_t top_;
  std::int64_t end_;
};

}  // namespace

RowPlan plan_rows(const Bounds& board, std::int64_t lanes, const LayoutPolicy& policy,
                  int threads) {
  const Size size = board.size;
  RowPlan plan{};
  plan.edges = board.edges;
  plan.words = static_cast<std::int64_t>(words_per_row(size.width));
  plan.body_vectors = size.width / (64 * lanes);
  // An odd number of lines, or the rows of a column would collide in the cache.
  const std::int64_t lines = (plan.words + words_per_cache_line - 1) / words_per_cache_line + 1;
  plan.pitch = (lines + 1 - lines % 2) * words_per_cache_line;
  const std::int64_t fitting_rows = policy.tuning.l1_budget / (plan.pitch * 8);
  plan.block_rows = std::min(size.height, std::max<std::int64_t>(fitting_rows / 2 * 2, 8));
  plan.tiles = policy.threads_for(size, 1, threads);
  plan.tile_words =
      (plan.block_rows + 3) * plan.pitch + (plan.block_rows + 2) * words_per_cache_line;
  plan.total_words =
      runtime::saturating_sum(runtime::saturating_product(plan.tile_words, plan.tiles),
                              RowHalo::working_words(size, board.edges));
  return plan;
}

void step_in_rows(const RowPlan& plan, const CompiledRule& rule, runtime::ThreadPool& pool,
                  Word* scratch, BoardView board, std::uint64_t generations) {
  const int tiles = plan.tiles;
  const RowHalo halo(board, plan.edges, scratch + tiles * plan.tile_words);
  const auto tile = [&](int index) {
    return RowTile(rule, plan, board, halo, scratch + index * plan.tile_words,
                   board.height() * index / tiles, board.height() * (index + 1) / tiles);
  };

  for (; generations > 0; --generations) {
    if (halo.uses_columns()) {
      pool.run(tiles, [&](int index) { halo.gather_columns(index, tiles); });
      halo.turn_columns();
    }
    for (int index = 0; index < tiles; ++index) tile(index).copy_outer_rows();
    pool.run(tiles, [&](int index) { tile(index).advance(); });
  }
}

}  // namespace lanelife::engine
