#include "engine/rows/row_stepper.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "board/bits.hpp"
#include "engine/beyond_edges.hpp"
#include "runtime/memory.hpp"

namespace lanelife::engine {
namespace {

using kernel::Word;
using kernel::words_per_cache_line;

/// Of a long row, `west` describes the first vector, and `east` and `cells` the last.
kernel::RowShape shape_of_rows(std::int64_t width, std::int64_t lanes, bool ends_are_joined) {
  const auto words = static_cast<std::int64_t>(words_per_row(width));
  const std::int64_t span = std::min(words, lanes);
  const auto slot_size = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(span)));
  const Word last_bit = (width - 1) % 64;
  const Word joined = ends_are_joined ? 1 : 0;

  kernel::RowShape shape{};
  shape.words = words;
  shape.has_tail = last_bit != 63;
  for (std::int64_t lane = 0; lane < lanes; ++lane) {
    const std::int64_t word = lane % slot_size;
    const bool is_first = word == 0;
    const bool is_last = word >= span - 1;
    shape.west.lanes[lane] = is_first ? lane + span - 1 : lane - 1;
    shape.west.shifts[lane] = is_first ? last_bit : 63;
    shape.west.masks[lane] = is_first ? joined : 1;
    shape.east.lanes[lane] = is_last ? lane - word : lane + 1;
    shape.east.shifts[lane] = is_last ? last_bit : 63;
    shape.east.masks[lane] = Word{1} << shape.east.shifts[lane];
    if (is_last && !ends_are_joined) {
      // Shifting one further puts a 0 at the last bit. Bit 63 needs no carry to be 0.
      shape.east.shifts[lane] = (last_bit + 1) % 64;
      if (last_bit == 63) shape.east.masks[lane] = 0;
    }
    shape.cells[lane] = is_last ? bits::tail_mask(width) : ~Word{0};
  }
  return shape;
}

std::int64_t whole_lines(std::int64_t words) {
  return (words + words_per_cache_line - 1) / words_per_cache_line * words_per_cache_line;
}

}  // namespace

RowPlan plan_rows(const Bounds& board, const kernel::Kernel& kernel, const LayoutPolicy& policy,
                  int threads) {
  const std::int64_t lanes = kernel.lanes;
  RowPlan plan{};
  plan.board = board;
  plan.is_dead = board.edges == Edges::dead();
  plan.shape = shape_of_rows(board.size.width, lanes, !plan.is_dead);
  plan.tiles = policy.threads_for(board.size, 1, threads);
  plan.needs_copies = plan.tiles > 1 || plan.shape.words >= lanes || !are_plain(board.edges);
  plan.shape.is_torus_of_64 = !plan.needs_copies && !plan.is_dead && board.size == Size{64, 64};
  plan.row_words = whole_lines(plan.shape.words);
  // Prefetchers follow only so many rows, which matters once they are each a page or more.
  const std::int64_t rows_in_64_kib = 8192 / plan.row_words / 2 * 2;
  plan.block_rows = std::min(std::max<std::int64_t>(rows_in_64_kib, 8), policy.tuning.block_rows);
  using kernel::LongRows;
  plan.set_aside_words =
      kernel.uses_row_pairs
          ? LongRows::vectors_for_each_vector * plan.row_words
          : whole_lines((plan.block_rows + 3) * LongRows::vectors_for_each_row * lanes);
  plan.tile_words = 2 * plan.row_words + plan.set_aside_words;
  if (ends_meet_other_rows(board.edges)) {
    plan.end_columns_shape = shape_of_rows(64, lanes, false);
    plan.tile_words += whole_lines((board.size.height / plan.tiles + 3) / 8 + 1);
  }
  plan.total_words = runtime::saturating_product(plan.tile_words, plan.tiles);
  return plan;
}

void step_in_rows(const RowPlan& plan, const CompiledRule& rule, runtime::ThreadPool& pool,
                  Word* scratch, BoardView board, std::uint64_t generations) {
  const Edges& edges = plan.board.edges;
  const auto top = [&](int tile) { return board.height() * tile / plan.tiles; };
  const auto row = [&](int tile, std::int64_t index) {
    return scratch + tile * plan.tile_words + index * plan.row_words;
  };
  const auto end_columns = [&](int tile) {
    return EndColumns{top(tile), top(tile + 1) - top(tile),
                      reinterpret_cast<std::uint8_t*>(row(tile, 2) + plan.set_aside_words) + 1};
  };
  const auto sweep = [&](const kernel::RowShape& shape, const kernel::RowArea& area, Word* above,
                         Word* below, int tile) {
    if (shape.words < rule.lanes()) return rule.short_rows(shape, {area, above, below});
    rule.long_rows(shape, {area, above, below, plan.block_rows, row(tile, 2)});
  };
  const auto step_tile = [&](int tile) {
    const std::int64_t rows = top(tile + 1) - top(tile);
    sweep(plan.shape, {board.row(top(tile)), static_cast<std::ptrdiff_t>(board.stride()), rows},
          row(tile, 0), row(tile, 1), tile);
    if (!ends_meet_other_rows(edges)) return;
    const EndColumns ends = end_columns(tile);
    constexpr std::int64_t most = 256;
    std::array<Word, most + 2> words;
    for (std::int64_t done = 0; done < rows; done += most) {
      const std::int64_t count = std::min(rows - done, most);
      std::copy_n(ends.cells + done - 1, count + 2, words.data());
      sweep(plan.end_columns_shape, {&words[1], 1, count}, words.data(), &words[count + 1], tile);
      EndColumns::write_back(std::span(words).subspan(1, count), board, ends.top + done);
    }
  };

  for (; generations > 0; --generations) {
    if (ends_meet_other_rows(edges)) {
      pool.run(plan.tiles, [&](int tile) { end_columns(tile).copy(board, edges); });
    }
    for (int tile = 0; tile < plan.tiles; ++tile) {
      copy_row(board, edges, top(tile) - 1, row(tile, 0));
      copy_row(board, edges, top(tile + 1), row(tile, 1));
    }
    pool.run(plan.tiles, step_tile);
  }
}

}  // namespace lanelife::engine
