#include "jobs/batch_runner.hpp"

#include <gtest/gtest.h>

namespace lanelife::jobs {
namespace {

std::size_t boards_in_a_chunk(std::size_t rules, std::uint64_t max_memory) {
  BatchJob job{.size = {16, 16},
               .count = 1'000'000,
               .rules = std::vector(rules, BatchRule(RuleString{})),
               .settle = true};
  return BatchRunner(std::make_unique<BatchSource>(Source{}), std::move(job),
                     {.max_memory = max_memory})
      .capacity();
}

// Every rule has a fixed cost in every chunk, so the time is linear only if the chunks are no more.
TEST(BatchRunner, ChunksStopShrinkingAsRulesAreAdded) {
  EXPECT_EQ(boards_in_a_chunk(3000, 1 << 30), 512);
  EXPECT_EQ(boards_in_a_chunk(6000, 1 << 30), 512);
}

TEST(BatchRunner, TheMemoryLimitStillShrinksThem) {
  EXPECT_EQ(boards_in_a_chunk(6000, 4 << 20), 7);
}

}  // namespace
}  // namespace lanelife::jobs
