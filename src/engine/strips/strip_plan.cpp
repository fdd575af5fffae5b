#include "engine/strips/strip_plan.hpp"

#include <algorithm>
#include <cmath>

#include "board/storage.hpp"
#include "engine/beyond_edges.hpp"

namespace lanelife::engine {
namespace {

using kernel::words_per_cache_line;

// The sweep reads two extra rows for each column of a block, so short blocks are slow.
constexpr std::int64_t least_block_rows = 24;
constexpr std::int64_t most_block_rows = 64;

std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }
std::int64_t round_up(std::int64_t a, std::int64_t step) { return divide_up(a, step) * step; }

void plan_slabs(StripPlan& plan, const Tuning& tuning, std::int64_t budget) {
  const std::int64_t fitting_rows = budget / (plan.pitch * 8) * plan.lanes;
  const std::int64_t most_rows = std::max(fitting_rows, 8 * tuning.slab_generations);
  if (plan.torus.height <= most_rows) {
    // A halo's rows cost time in every generation, and a shallow one costs more conversions.
    const auto best =
        static_cast<std::int64_t>(std::sqrt(4 * static_cast<double>(plan.board.height)));
    const bool wraps = are_plain(plan.edges) || plan.has_side_words();
    plan.slab_halo = wraps ? 0 : std::min({best, plan.board.height, tuning.slab_generations});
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
  plan.block_columns =
      plan.has_whole_rows ? plan.shape.columns : round_up(vectors / (2 * most_block_rows) + 3, 2);

  const std::int64_t most =
      std::clamp<std::int64_t>(vectors / plan.block_columns / 4 * 4, 8, most_block_rows);
  const std::int64_t rows = plan.tile_rows + 2 * (plan.pass_generations - 1);
  plan.block_rows = round_up(divide_up(rows, divide_up(rows, most)), 4);
}

void plan_memory(StripPlan& plan, const Tuning& tuning) {
  const std::int64_t packing_overrun = plan.lanes;  // Rows are converted in squares of vectors.
  const std::int64_t rows = plan.tile_rows + 2 * plan.pass_generations;
  const auto saved = 2 * plan.slab_halo * words_per_row(plan.board.width) +
                     (plan.has_side_words() ? 2 * plan.board.height : 0);
  plan.most_drift = std::max(tuning.slab_generations, tuning.pass_generations);
  plan.spare_words = round_up(plan.shape.columns * plan.lanes, words_per_cache_line);
  plan.tile_words = plan.spare_words +
                    round_up(rows * plan.pitch + (plan.most_drift + packing_overrun) * plan.lanes,
                             words_per_cache_line);
  plan.total_words = plan.tiles * plan.tile_words + static_cast<std::int64_t>(saved);
}

/// Whether the rule is the same with left and right swapped, or else top and bottom.
bool is_symmetric(const Rule& rule, bool left_and_right) {
  const unsigned low = left_and_right ? 0b001'001'001 : 0b000'000'111;
  const unsigned apart = left_and_right ? 2 : 6;
  for (unsigned cells = 0; cells < rule.table().size(); ++cells) {
    const unsigned differing = (cells ^ cells >> apart) & low;
    if (rule.table()[cells] != rule.table()[cells ^ differing ^ differing << apart]) return false;
  }
  return true;
}

}  // namespace

bool strips_support(const Bounds& board, const Rule& rule, std::int64_t lanes) {
  if (board.size.width <= 64 || board.size.height < lanes) return false;
  if (board.edges.kind() == Edges::Kind::klein_bottle) {
    return is_symmetric(rule, board.edges.sides() == Edges::Sides::top_and_bottom);
  }
  return board.edges.kind() == Edges::Kind::torus || board.edges == Edges::dead();
}

std::optional<StripPlan> plan_strips(const Bounds& board, std::int64_t lanes,
                                     const LayoutPolicy& policy, int threads, std::uint64_t bytes) {
  const Tuning& tuning = policy.tuning;
  const int dead_rows = board.edges == Edges::dead() ? 1 : 0;
  StripPlan plan{};
  plan.lanes = lanes;
  plan.board = board.size;
  plan.edges = board.edges;
  plan.torus = {board.size.width + (ends_meet_other_rows(board.edges) ? 128 : 0),
                board.size.height + dead_rows};
  const std::int64_t columns = divide_up(plan.torus.width, 64);
  plan.shape = {plan.torus.width, !plan.dead_edges(), columns,
                divide_up(plan.torus.width, columns)};
  plan.has_whole_rows = least_block_rows * columns * lanes * 8 <= tuning.l2_budget;
  const std::int64_t halo_columns = 2 * (plan.has_whole_rows ? 1 : tuning.pass_generations);
  // An odd number of vectors, or the rows of a column would collide in the cache.
  plan.pitch = ((columns + halo_columns) | 1) * plan.lanes;

  const std::int64_t share_of_board = static_cast<std::int64_t>(board_bytes(plan.board)) / 6;
  for (std::int64_t budget = std::max(tuning.slab_bytes * threads, share_of_board); budget > 0;
       budget /= 2) {
    plan_slabs(plan, tuning, budget);
    plan_tiles(plan, policy, threads);
    plan_blocks(plan, tuning);
    plan_memory(plan, tuning);
    if (static_cast<std::uint64_t>(plan.total_words) <= bytes / 8) return plan;
  }
  return std::nullopt;
}

}  // namespace lanelife::engine
