#include "engine/dispatch.hpp"
#include "engine/strips/strip_plan.hpp"
#include "support/boards.hpp"
#include "verify/cases/policies.hpp"

namespace lanelife::test {
namespace {

using engine::StripPlan;

std::optional<StripPlan> plan_for(Size size, const EngineOptions& options = {},
                                  const engine::LayoutPolicy& policy = engine::machine_policy()) {
  return plan_strips({size, options.edges}, engine::choose_kernel("").kernel->lanes, policy,
                     options.threads, options.max_memory != 0 ? options.max_memory : UINT64_MAX);
}

/// One generation a call never leaves the public layout.
Board stepped_by_rows(Board board, int generations, Edges edges) {
  Engine engine({.edges = edges});
  while (generations-- > 0) engine.step(board);
  return board;
}

TEST(Strips, TheSmallTuningsReachEveryPath) {
  std::vector<StripPlan> plans;
  for (const engine::LayoutPolicy* policy : verify::all_policies().subspan(1)) {
    if (policy->tuning.strip_generations != 1U) continue;
    for (const int threads : {1, 3}) {
      for (const Size size : {Size{65, 32}, Size{300, 120}}) {
        plans.push_back(plan_for(size, {.threads = threads}, *policy).value_or(StripPlan{}));
      }
    }
  }
  const auto some = [&](auto has) { return std::ranges::any_of(plans, has); };
  EXPECT_TRUE(some([](const StripPlan& plan) { return plan.slab_rows < plan.board.height; }));
  EXPECT_TRUE(some([](const StripPlan& plan) { return plan.tiles == 3; }));
  EXPECT_TRUE(
      some([](const StripPlan& plan) { return plan.has_whole_rows && plan.pass_generations > 1; }));
  EXPECT_TRUE(some([](const StripPlan& plan) {
    return plan.block_rows < plan.tile_rows && plan.block_columns < plan.shape.columns &&
           !plan.has_whole_rows && plan.pass_generations > 1;
  }));
}

TEST(Strips, LargeBoardsAgreeWithTheRowKernel) {
  for (const Edges edges : {Edges::torus(), Edges::dead()}) {
    for (const Size size : {Size{4099, 2100}, Size{70001, 500}}) {
      const Board start = soup(size);
      EXPECT_EQ(stepped(start, 43, {.edges = edges, .threads = 2}),
                stepped_by_rows(start, 43, edges));
    }
  }
}

TEST(Strips, AMemoryLimitGivesSlabsAndThenRows) {
  const Board start = soup({1000, 9000});
  const Board expected = stepped_by_rows(start, 300, Edges::torus());

  const EngineOptions tight{.max_memory = 700'000};
  EXPECT_LT(plan_for(start.size(), tight).value_or(StripPlan{}).total_words * 8, 700'000);
  EXPECT_GT(plan_for(start.size(), tight).value_or(StripPlan{}).slab_halo, 0);
  EXPECT_EQ(stepped(start, 300, tight), expected);

  const EngineOptions tighter{.max_memory = 100'000};
  EXPECT_FALSE(plan_for(start.size(), tighter));
  EXPECT_EQ(stepped(start, 300, tighter), expected);
}

}  // namespace
}  // namespace lanelife::test
