// Every threaded path, and engines side by side. CI runs these under ThreadSanitizer too, where
// only the portable kernel is instrumented.
#include <functional>
#include <thread>

#include "analysis/objects/census.hpp"
#include "engine/context.hpp"
#include "engine/internals.hpp"
#include "support/boards.hpp"
#include "verify/cases/policies.hpp"

namespace lanelife::test {
namespace {

EngineOptions threaded() { return {.kernel = "portable", .threads = 3}; }

/// A caller's pool, which adds no ordering between its tasks.
void thread_for_each_task(int count, const std::function<void(int)>& task) {
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int index = 1; index < count; ++index) threads.emplace_back(task, index);
  task(0);
}

/// Returns how many times `work` used the pool in its options.
int with_callers_pool(const std::function<void(const EngineOptions&)>& work) {
  int jobs = 0;
  EngineOptions options = threaded();
  options.parallel_for = [&](int count, const std::function<void(int)>& task) {
    ++jobs;
    thread_for_each_task(count, task);
  };
  work(options);
  return jobs;
}

void side_by_side(const std::function<void()>& work) {
  const std::jthread first(work);
  const std::jthread second(work);
}

void expect_steps(EngineOptions options, const engine::LayoutPolicy* policy) {
  for (const Edges edges : {Edges::torus(), Edges::dead(), Edges::cross_surface()}) {
    options.edges = edges;
    engine::Context context(options, engine::choose_kernel(options.kernel), *policy);
    Board board = soup({300, 400});
    const Board expected = stepped(board, 20, {.edges = edges, .kernel = "portable"});
    engine::step(context, board, 9);
    engine::step(context, board, 11);
    EXPECT_EQ(board, expected);
  }
}

void expect_batches_step_and_settle(const EngineOptions& options) {
  Batch batch({8, 8}, 3000);
  fill_soups(batch);
  Batch expected = batch;
  BatchEngine engine(options);
  BatchEngine alone({.kernel = "portable"});
  // The workers' count of boards is read on this thread.
  const BatchOptions watched{[](std::size_t /*boards_done*/) { return true; }};
  engine.step(batch, 200, watched);
  alone.step(expected, 200);
  EXPECT_EQ(engine.settle(batch, 100, watched), alone.settle(expected, 100));
  for (std::size_t i = 0; i < batch.count(); ++i) ASSERT_EQ(Board(batch[i]), Board(expected[i]));
}

// First, so that in one process its threads are the first to need the shared tables.
TEST(Threads, SeparateEnginesShareNothing) {
  side_by_side([] {
    Board board = centred(Board::from_text(".## ##. .#."), {20, 20});
    Engine engine({.rule = Rule::parse("Life"), .kernel = "portable"});
    engine.step(board, 60);
    EXPECT_EQ(population(board), 7U);
    EXPECT_TRUE(settle(engine, board));

    Universe universe(CellSet(Board::from_text(".## ##. .#.")), {.kernel = "portable"});
    universe.step(1103);
    EXPECT_EQ(universe.population(), 116U);
  });
}

// After the machine's own, the policies force rows, strips, slabs and patches onto every thread.
TEST(Threads, StepOnEveryPath) {
  for (const engine::LayoutPolicy* policy : verify::all_policies().subspan(1)) {
    SCOPED_TRACE(policy->tuning.name);
    side_by_side([&] { expect_steps(threaded(), policy); });
    EXPECT_GT(with_callers_pool([&](const auto& options) { expect_steps(options, policy); }), 0);
  }
}

TEST(Threads, StepAndSettleBatches) {
  side_by_side([] { expect_batches_step_and_settle(threaded()); });
  EXPECT_EQ(with_callers_pool(expect_batches_step_and_settle), 2);
}

// A race on purpose, which CI runs to show that the sanitizer sees inside the library.
TEST(Threads, DISABLED_TwoEnginesRaceOnOneBoard) {
  Board board = soup({256, 256});
  side_by_side([&] { Engine({.kernel = "portable"}).step(board, 5); });
}

TEST(Threads, ShareACensus) {
  objects::Census census(threaded(), {}, [](std::uint64_t index) {
    std::vector<Point> row;
    for (std::uint64_t x = 0; x <= index % 4; ++x) row.emplace_back(x, 0);
    return row;
  });
  census.add_soups(0, 400);
  const objects::Tally tally = census.tally();
  EXPECT_EQ(tally.objects.at("xp2_7").count, 100);
  EXPECT_EQ(tally.objects.at("xs6_696").count, 100);
}

}  // namespace
}  // namespace lanelife::test
