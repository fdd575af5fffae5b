#include <map>
#include <thread>

#include "support/boards.hpp"

namespace lanelife {
namespace {

using test::fails_with;

Batch soups(Size size, std::size_t count, const SoupOptions& options = {}) {
  Batch batch(size, count);
  fill_soups(batch, options);
  return batch;
}

/// Settles soups, and compares every `apart`-th with a run that keeps its whole history.
void expect_settles(Size size, std::size_t count, std::uint64_t limit, const EngineOptions& options,
                    std::size_t apart = 1) {
  Batch batch = soups(size, count);
  const auto cycles = BatchEngine(options).settle(batch, limit);
  ASSERT_EQ(cycles.size(), count);
  Engine engine({.rule = options.rule, .edges = options.edges});
  for (std::size_t i = 0; i < count; i += apart) {
    Board board = soup(size, {.index = i});
    std::map<std::uint64_t, std::uint64_t> seen{{hash(board), 0}};
    std::optional<Cycle> cycle;
    for (std::uint64_t generation = 1; generation <= limit && !cycle; ++generation) {
      engine.step(board);
      const auto [first, is_new] = seen.emplace(hash(board), generation);
      if (!is_new) cycle = Cycle{first->second, generation - first->second};
    }
    ASSERT_TRUE(cycles[i] == cycle && batch[i] == board)
        << "board " << i << " of " << to_string(size) << " with a limit of " << limit;
  }
}

TEST(Batch, HoldsBoardsOneAfterAnother) {
  Batch batch({70, 3}, 4);
  batch[2].set({65, 1});
  EXPECT_EQ(batch.data()[(2 * 3 + 1) * 2 + 1], 2U);
  EXPECT_TRUE(std::as_const(batch)[2].get({65, 1}));
  EXPECT_TRUE(batch.slice(1, 2)[1].get({65, 1}));
  EXPECT_EQ(batch.slice(4, 0).count(), 0U);
}

using ShortCallOnBatch = test::EveryKernel;
LANELIFE_FOR_EVERY_KERNEL(ShortCallOnBatch);

// So few boards are stepped where they lie, and stacked unless their rows fill the vectors.
TEST_P(ShortCallOnBatch, EndsAsEachBoardWouldAlone) {
  for (const Edges& edges : {Edges::torus(), Edges::dead()}) {
    const EngineOptions options{
        .rule = Rule::parse("B02-a/S12"), .edges = edges, .kernel = GetParam()};
    BatchEngine engine(options);
    Engine alone({.rule = options.rule, .edges = edges, .kernel = "portable"});
    for (const int width : {25, 64, 65}) {
      for (const int height : {1, 2, 3, 16, 25, 101}) {
        Batch batch = soups({width, height}, 35);
        engine.step(batch, 2);
        for (std::size_t i = 0; i < batch.count(); ++i) {
          Board expected = soup({width, height}, {.index = i});
          alone.step(expected, 2);
          ASSERT_EQ(Board(batch[i]), expected) << i;
        }
      }
    }
  }
}

TEST(Batch, BoardIIsTheSoupWithThatIndex) {
  const Batch batch = soups({25, 25}, 3, {.density = 0.3, .seed = 7, .index = 100});
  EXPECT_EQ(Board(batch[2]), soup({25, 25}, {.density = 0.3, .seed = 7, .index = 102}));
}

TEST(Batch, RefusesWhatCannotBeRight) {
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  Batch batch({8, 9}, 4);
  EXPECT_THAT([&] { return batch[4]; }, fails_with(invalid, "board 4 is outside a batch of 4"));
  EXPECT_THAT([&] { return batch.slice(2, SIZE_MAX); }, fails_with(invalid, "is outside"));
  EXPECT_THAT([] { return Batch({0, 8}, 0); }, fails_with(invalid, "at least 1x1"));
  EXPECT_THAT([] { return BatchView(nullptr, {8, 8}, 1); }, fails_with(invalid, "null"));
  EXPECT_THAT(
      [&] {
        return BatchView(batch.data(), {8, 8}, SIZE_MAX / 2);
      },
      fails_with(invalid, "address space"));
  EXPECT_THAT([&] { fill_soups(batch, {.index = UINT64_MAX - 2}); },
              fails_with(invalid, "last index"));
  EXPECT_THAT([&] { BatchEngine({.edges = Edges::sphere()}).step(batch); },
              fails_with(invalid, "square"));
  EXPECT_THAT(
      [] {
        return Batch({64, 64}, SIZE_MAX);
      },
      fails_with(ErrorCode::memory_limit, "a batch of"));
  EXPECT_THAT([&] { BatchEngine({.max_memory = 8}).settle(batch); },
              fails_with(ErrorCode::memory_limit, "memory limit of 8 bytes"));
}

TEST(BatchEngine, TakesAnEmptyBatchAndNoGenerations) {
  BatchEngine engine;
  EXPECT_TRUE(engine.step(BatchView(nullptr, {8, 8}, 0)));
  EXPECT_TRUE(engine.settle(BatchView(nullptr, {8, 8}, 0)).empty());
  Batch batch = soups({8, 8}, 600);
  EXPECT_TRUE(engine.step(batch, 0));
  EXPECT_EQ(Board(std::as_const(batch)[599]), soup({8, 8}, {.index = 599}));
}

class Batches : public test::EveryKernel {};
LANELIFE_FOR_EVERY_KERNEL(Batches);

TEST_P(Batches, StepAsEachBoardWouldAlone) {
  BatchEngine engine({.kernel = GetParam(), .threads = 3});
  const bool is_slow = engine.threads() == 1;  // A reference.
  const std::vector<std::pair<Size, std::size_t>> shapes{
      {{25, 25}, 1100}, {{64, 64}, 513}, {{70, 9}, 500}, {{3, 2}, 1}, {{300, 300}, 2}};
  for (const auto& [size, count] : shapes) {
    Batch batch = soups(size, is_slow ? 1 : count);
    engine.step(batch, 35);
    for (std::size_t i = 0; i < batch.count(); ++i) {
      ASSERT_TRUE(batch[i] == test::stepped(soup(size, {.index = i}), 35)) << to_string(size) << i;
    }
  }
}

TEST_P(Batches, SettleAsEachBoardWouldAlone) {
  const bool is_slow = BatchEngine({.kernel = GetParam(), .threads = 2}).threads() == 1;
  expect_settles({11, 9}, is_slow ? 5 : 700, default_max_steps, {.kernel = GetParam()});
}

TEST(BatchEngine, FinishesAnyNumberOfGenerationsOnceItsBoardsHaveSettled) {
  const Board blinker_and_block = centred(Board::from_text("###...## ......##"), {12, 12});
  const Board dying = centred(Board::from_text("#.. .#. ..#"), {12, 12});
  for (const Edges& edges : {Edges::torus(), Edges::cross_surface()}) {
    for (const std::uint64_t generations : {UINT64_MAX, UINT64_MAX - 1}) {
      Batch batch({12, 12}, 1000);
      for (std::size_t i = 0; i < batch.count(); ++i)
        paste(i % 3 == 0 ? dying : blinker_and_block, batch[i]);
      EXPECT_TRUE(BatchEngine({.edges = edges, .threads = 2}).step(batch, generations));
      const Board expected = test::stepped(blinker_and_block, generations % 2);
      for (std::size_t i = 0; i < batch.count(); ++i) {
        ASSERT_EQ(Board(batch[i]), i % 3 == 0 ? Board({12, 12}) : expected) << i;
      }
    }
  }
}

TEST(BatchEngine, GoesOnWhileOneBoardMoves) {
  const Board glider = centred(test::glider(), {12, 13});
  Batch batch(glider.size(), 512);
  paste(glider, batch[511]);
  BatchEngine().step(batch, 5001);
  EXPECT_EQ(Board(batch[511]), test::stepped(glider, 5001));
}

TEST(BatchEngine, ReportsACycleOnlyWithinTheLimit) {
  for (const std::uint64_t limit : {0, 1, 2, 3, 15, 16, 17, 31, 32, 33, 47, 64, 65}) {
    expect_settles({6, 5}, 520, limit, {});
  }
}

TEST(BatchEngine, SettlesUnderEveryKindOfEdge) {
  for (const Edges& edges : test::all_edges())
    expect_settles({7, 7}, 520, 1000, {.edges = edges}, 3);
}

TEST(BatchEngine, SettlesLongAndOddPeriods) {
  // Replicator is linear, and here most of its boards start in a cycle.
  for (const char* rule : {"B1357/S1357", "B2/S", "B0123/S01", "B36/S125"}) {
    for (const std::uint64_t limit : {100, 3000}) {
      expect_settles({7, 5}, 520, limit, {.rule = Rule::parse(rule)}, 13);
    }
  }
  expect_settles({13, 11}, 2000, default_max_steps, {.threads = 2}, 3);
}

TEST(BatchEngine, SettlesInAnyMemoryThatHoldsABoardsSearch) {
  for (const std::uint64_t bytes : {20'000, 400'000, 1'000'000}) {
    expect_settles({12, 12}, 1100, 500, {.threads = 2, .max_memory = bytes}, 7);
  }
  expect_settles({200, 200}, 3, 40, {.threads = 2});
}

TEST(BatchEngine, ReportsOnTheCallersThreadAndGivesUp) {
  BatchEngine engine({.rule = Rule::parse("B2/S"), .threads = 2});
  std::vector<std::size_t> reports;
  const BatchOptions give_up{[&, caller = std::this_thread::get_id()](std::size_t done) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    reports.push_back(done);
    return false;
  }};
  for (const std::size_t count : {2, 1024}) {  // One by one, and in groups.
    Batch batch = soups({30, 30}, count);
    EXPECT_FALSE(engine.step(batch, UINT64_MAX, give_up));
    EXPECT_TRUE(engine.settle(batch, UINT64_MAX / 4, give_up).empty());
  }
  EXPECT_THAT(reports, testing::ElementsAre(0, 0, 0, 0));

  Batch batch = soups({30, 30}, 1024);
  const BatchOptions throwing{[](std::size_t) -> bool { throw std::domain_error("mine"); }};
  EXPECT_THROW(engine.step(batch, UINT64_MAX, throwing), std::domain_error);
  EXPECT_TRUE(
      engine.step(batch, 1, {[&](std::size_t done) { return (reports.back() = done) < 2000; }}));
  EXPECT_EQ(reports.back(), 1024U);
}

}  // namespace
}  // namespace lanelife
