#include "engine/strips/strip_plan.hpp"

#include <algorithm>

#include "board/storage.hpp"

namespace lanelife::engine {
namespace {

using kernel::words_per_cache_line;

// The sweep reads two extra rows for each column of a block, so short blocks are slow.
constexpr std::int64_t least_block_rows = 24;
constexpr std::int64_t most_block_rows = 64;

std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }
std::int64_t round_up(std::int64_t a, std::int64_t step) { return divide_up(a, step) * step; }

/// Whether a block of whole rows stays in the cache.
bool whole_rows_fit(const StripPlan& plan, const Tuning& tuning) {
  return least_block_rows * plan.shape.columns * plan.lanes * 8 <= tuning.l2_budget;
}

void plan_slabs(StripPlan& plan, const Tuning& tuning, std::int64_t budget) {
  const std::int64_t fitting_rows = budget / (plan.pitch * 8) * plan.lanes;
  const std::int64_t most_rows = std::max(fitting_rows, 8 * tuning.slab_generations);
  if (plan.torus.height <= most_rows) {
    plan.slab_halo = 0;
    plan.slab_rows = plan.board.height;
    return;
  }
  plan.slab_halo = tuning.slab_generations;
  const std::int64_t slabs = divide_up(plan.board.height, most_rows - 2 * plan.slab_halo);
  plan.slab_rows = divide_up(plan.board.height, slabs);
}

void plan_tiles(StripPlan& plan, const LayoutPolicy& policy, int threads) {
  const Tuning& tuning = policy.tuning;
  const std::int64_t rows =
      plan.slab_halo == 0 ? plan.torus.height : plan.slab_rows + 2 * plan.slab_halo;
  const auto threads_for = [&](std::int64_t generations) {
    return policy.threads_for({plan.torus.width, rows}, generations, threads);
  };
  // Threads meet after each pass. The more there are, the fewer rows and generations a pass has.
  for (plan.tiles = threads_for(tuning.pass_generations);; --plan.tiles) {
    plan.tile_rows = round_up(divide_up(rows, plan.tiles * plan.lanes), 2);
    plan.pass_generations = std::clamp<std::int64_t>(plan.tile_rows / tuning.rows_per_generation, 1,
                                                     tuning.pass_generations);
    if (threads_for(plan.pass_generations) >= plan.tiles) break;
  }
}

void plan_blocks(StripPlan& plan, const Tuning& tuning) {
  const std::int64_t vectors = tuning.l2_budget / (plan.lanes * 8);
  const bool whole_rows = whole_rows_fit(plan, tuning);
  plan.column_generations = whole_rows ? 1 : plan.pass_generations;
  plan.block_columns =
      whole_rows ? plan.shape.columns : round_up(vectors / (2 * most_block_rows) + 3, 2);

  const std::int64_t most =
      std::clamp<std::int64_t>(vectors / plan.block_columns / 4 * 4, 8, most_block_rows);
  const std::int64_t rows = plan.tile_rows + 2 * (plan.pass_generations - 1);
  plan.block_rows = round_up(divide_up(rows, divide_up(rows, most)), 4);
}

void plan_memory(StripPlan& plan) {
  constexpr std::int64_t packing_overrun = 7;
  const std::int64_t rows = plan.tile_rows + 2 * plan.pass_generations;
  const auto saved_rows = 2 * plan.slab_halo * words_per_row(plan.board.width);
  plan.staging_words = round_up((plan.shape.columns + 2) * plan.lanes, words_per_cache_line);
  plan.tile_words = plan.staging_words + round_up(rows * plan.pitch + packing_overrun * plan.lanes,
                                                  words_per_cache_line);
  plan.total_words = plan.tiles * plan.tile_words + static_cast<std::int64_t>(saved_rows);
}

}  // namespace

std::optional<StripPlan> plan_strips(const Bounds& board, std::int64_t lanes,
                                     const LayoutPolicy& policy, int threads, std::uint64_t bytes) {
  if (board.size.height < lanes || !are_plain(board.edges)) return std::nullopt;
  const Tuning& tuning = policy.tuning;
  const int dead_lines = board.edges == Edges::dead() ? 1 : 0;
  StripPlan plan{};
  plan.lanes = lanes;
  plan.board = board.size;
  plan.torus = {board.size.width + dead_lines, board.size.height + dead_lines};
  const std::int64_t columns = divide_up(plan.torus.width, 64);
  plan.shape = {plan.torus.width, columns, divide_up(plan.torus.width, columns)};
  const std::int64_t halo_columns =
      2 * (whole_rows_fit(plan, tuning) ? 1 : tuning.pass_generations);
  // An odd number of vectors, or the rows of a column would collide in the cache.
  plan.pitch = ((columns + halo_columns) | 1) * plan.lanes;

  const std::int64_t share_of_board = static_cast<std::int64_t>(board_bytes(plan.board)) / 6;
  for (std::int64_t budget = std::max(tuning.slab_bytes * threads, share_of_board); budget > 0;
       budget /= 2) {
    plan_slabs(plan, tuning, budget);
    plan_tiles(plan, policy, threads);
    plan_blocks(plan, tuning);
    plan_memory(plan);
    if (static_cast<std::uint64_t>(plan.total_words) <= bytes / 8) return plan;
  }
  return std::nullopt;
}

}  // namespace lanelife::engine
