#include "jobs/batch_runner.hpp"

#include <gtest/gtest.h>

namespace lanelife::jobs {
namespace {

std::size_t boards_in_a_chunk(std::size_t rules, std::uint64_t max_memory,
                              const char* rule = "B2-a/S12") {
  BatchJob job{.size = {16, 16},
               .count = 1'000'000,
               .rules = std::vector(rules, BatchRule(RuleString::parse(rule))),
               .settle = true};
  return BatchRunner(std::make_unique<BatchSource>(Source{}), std::move(job),
                     {.max_memory = max_memory})
      .capacity();
}

// A rule that is not Life-like has a fixed cost in every chunk, so the time is linear only if the
// chunks are no more.
TEST(BatchRunner, ChunksStopShrinkingAsRulesAreAdded) {
  EXPECT_EQ(boards_in_a_chunk(3000, 1 << 30), 512);
  EXPECT_EQ(boards_in_a_chunk(6000, 1 << 30), 512);
}

TEST(BatchRunner, RulesThatShareGroupsNeedNoLargeChunks) {
  EXPECT_EQ(boards_in_a_chunk(6000, 1 << 30, "B36/S23"), 232);
}

TEST(BatchRunner, EachResultIsOfItsOwnBoardRuleAndEdges) {
  std::vector<BatchRule> rules;
  for (const char* text : {"B3/S23", "B0/S8", "B2-a/S12", "B36/S23:P9,9", "B2/S:P9,9", "B34/S"}) {
    rules.emplace_back(RuleString::parse(text));
  }
  for (const bool keeps_ends : {false, true}) {
    const BatchJob job{
        .size = {9, 9}, .count = 50, .rules = rules, .steps = 6, .keeps_ends = keeps_ends};
    BatchRunner runner(std::make_unique<BatchSource>(Source{}), job, {});
    const auto chunk = runner.compute(0, 41, [](std::uint64_t) { return true; });
    ASSERT_TRUE(chunk);
    for (std::size_t result = 0; result < 41 * rules.size(); ++result) {
      const std::size_t board = result / rules.size();
      const std::size_t rule = result % rules.size();
      Board cells{ConstBoardView(chunk->starts[board])};
      Engine({.rule = rules[rule].rule, .edges = rules[rule].edges}).step(cells, job.steps);
      ASSERT_EQ(chunk->populations[result], population(cells)) << result;
      ASSERT_TRUE(!keeps_ends || chunk->ends[rule * 41 + board] == cells) << result;
    }
    EXPECT_GT(population(chunk->starts[40]), 0U);
  }
}

TEST(BatchRunner, TheMemoryLimitStillShrinksThem) {
  EXPECT_EQ(boards_in_a_chunk(6000, 4 << 20), 7);
}

}  // namespace
}  // namespace lanelife::jobs
