// Batches in which each board has its own rule.
#include <random>

#include "rule/counts.hpp"
#include "support/boards.hpp"

namespace lanelife {
namespace {

/// Life-like rules, half of them with B0. Every `apart`-th is one of three that are not Life-like.
std::vector<Rule> mixed_rules(std::size_t count, std::size_t apart = SIZE_MAX) {
  const std::array others{Rule::parse("B2-a/S12"), Rule::parse("B2/S34H"), Rule::parse("B13/S02V")};
  std::minstd_rand random(static_cast<std::uint32_t>(count));
  const auto counts = [&] { return static_cast<unsigned>(random() >> 8 & 511); };
  std::vector<Rule> rules;
  for (std::size_t i = 1; i <= count; ++i) {
    rules.push_back(i % apart == 0 ? others[random() % 3] : Rule(table_of({counts(), counts()})));
  }
  return rules;
}

void expect_steps_as_alone(Size size, const std::vector<Rule>& rules, std::uint64_t generations,
                           const EngineOptions& options) {
  Batch batch(size, rules.size());
  fill_soups(batch);
  ASSERT_TRUE(BatchEngine(options).step(batch, rules, generations));
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const Board expected = test::stepped(soup(size, {.index = i}), generations,
                                         {.rule = rules[i], .edges = options.edges});
    ASSERT_EQ(Board(batch[i]), expected) << "board " << i << " of " << rules.size();
  }
}

using OwnRulesOnKernel = test::EveryKernel;
LANELIFE_FOR_EVERY_KERNEL(OwnRulesOnKernel);

TEST_P(OwnRulesOnKernel, AnyCountOfBoardsEndsAsEachWouldAlone) {
  for (const std::size_t count : {0, 1, 2, 65, 513}) {
    for (const std::size_t apart : {SIZE_MAX, std::size_t{3}}) {
      expect_steps_as_alone({9, 7}, mixed_rules(count, apart), 4, {.kernel = GetParam()});
    }
  }
}

TEST(OwnRules, WorkWithAnyEdges) {
  for (const Edges& edges : test::all_edges()) {
    expect_steps_as_alone(test::fitted({13, 10}, edges), mixed_rules(200, 50), 9, {.edges = edges});
  }
}

TEST(OwnRules, WorkOnThreadsAndWithoutGroups) {
  expect_steps_as_alone({32, 32}, mixed_rules(1100, 100), 40, {.threads = 3});
  expect_steps_as_alone({600, 500}, mixed_rules(7, 3), 30, {.threads = 2});
  expect_steps_as_alone({32, 32}, mixed_rules(100, 7), 12, {.max_memory = 16 << 10});
}

TEST(OwnRules, AGroupThatHasSettledKeepsItsPhase) {
  std::vector<Rule> rules(300, Rule::parse("B/S"));
  rules[7] = Rule::parse("B012345678/S");  // Every cell changes in every generation.
  Batch batch({8, 8}, rules.size());
  fill_soups(batch);
  BatchEngine().step(batch, rules, 1'000'000'000'001);
  EXPECT_EQ(Board(batch[7]), ~soup({8, 8}, {.index = 7}));
  EXPECT_EQ(population(batch[8]), 0U);
}

TEST(OwnRules, BoardsSettleAsEachWouldAlone) {
  const std::vector<Rule> rules = mixed_rules(1300, 2);
  Batch batch({5, 4}, rules.size());
  fill_soups(batch);
  const auto cycles = BatchEngine().settle(batch, rules, 100);
  ASSERT_EQ(cycles.size(), rules.size());
  for (std::size_t i = 0; i < rules.size(); ++i) {
    Board board = soup({5, 4}, {.index = i});
    Engine engine({.rule = rules[i]});
    ASSERT_EQ(cycles[i], settle(engine, board, {.max_steps = 100})) << i;
    ASSERT_EQ(Board(batch[i]), board) << i;
  }
}

TEST(OwnRules, OneRuleIsForAllBoardsAndForOneCall) {
  const Rule seeds = Rule::parse("B2/S");
  Batch batch({16, 16}, 300);
  fill_soups(batch);
  BatchEngine engine;
  engine.step(batch, {&seeds, 1}, 20);
  engine.step(batch, 20);
  const Board start = soup({16, 16}, {.index = 299});
  EXPECT_EQ(Board(batch[299]), test::stepped(test::stepped(start, 20, {.rule = seeds}), 20));
}

TEST(OwnRules, AnotherCountOfRulesIsRefused) {
  Batch batch({8, 8}, 3);
  const auto refused = test::fails_with(ErrorCode::invalid_argument, "one for each board, not");
  EXPECT_THAT([&] { BatchEngine().step(batch, mixed_rules(2)); }, refused);
  EXPECT_THAT([&] { BatchEngine().settle(batch, mixed_rules(0)); }, refused);
}

TEST(OwnRules, TheQuickTestForALifeLikeRuleSeesAnyOneNeighbourhood) {
  for (const Rule& rule : mixed_rules(20)) {
    ASSERT_EQ(counts_of(rule), counts_of(rule, moore_neighbours));
    for (std::size_t cells = 0; cells < 512; ++cells) {
      const Rule changed(Rule::Table(rule.table()).flip(cells));
      ASSERT_EQ(counts_of(changed), counts_of(changed, moore_neighbours)) << cells;
    }
  }
}

}  // namespace
}  // namespace lanelife
