#include <atomic>
#include <thread>

#include "support/boards.hpp"
#include "support/this_system.hpp"

namespace lanelife {
namespace {

constexpr int threads = 4;

/// Holds the library to its side of the contract. The parameter says whether tasks get threads of
/// their own, or run backwards on the caller's.
class LentPool : public testing::TestWithParam<bool> {
 protected:
  ParallelFor pool() {
    return [this](int count, const std::function<void(int)>& task) {
      EXPECT_FALSE(running_.exchange(true));
      EXPECT_EQ(std::this_thread::get_id(), caller_);
      EXPECT_TRUE(2 <= count && count <= threads) << count;
      ++jobs_;
      std::vector<std::thread> others;
      for (int index = count - 1; index >= 0; --index) {
        if (GetParam()) {
          others.emplace_back(task, index);
        } else {
          task(index);
        }
      }
      for (std::thread& other : others) other.join();
      running_ = false;
    };
  }

  /// Call it while the engine lives, and with it any thread that it started.
  void expect_pool_was_used() {
    EXPECT_GT(jobs_.exchange(0), 0);
    if (GetParam()) return;  // The system may list a thread for a moment after it is joined.
    EXPECT_LE(test::threads_running(), threads_before_);
  }

 private:
  std::thread::id caller_ = std::this_thread::get_id();
  std::int64_t threads_before_ = test::threads_running();
  std::atomic<bool> running_ = false;
  std::atomic<int> jobs_ = 0;
};

INSTANTIATE_TEST_SUITE_P(, LentPool, testing::Bool());

TEST_P(LentPool, StepsBoardsInBothLayouts) {
  const Board start = soup({4100, 4100});
  Engine engine({.threads = threads, .parallel_for = pool()});
  for (const int generations : {1, 16}) {
    Board board = start;
    engine.step(board, generations);
    EXPECT_EQ(board, test::stepped(start, generations));
    expect_pool_was_used();
  }
}

TEST_P(LentPool, StepsAUniverse) {
  const CellSet start(soup({2000, 2000}));
  Universe lent(start, {.threads = threads, .parallel_for = pool()});
  Universe alone(start);
  lent.step(32);
  alone.step(32);
  EXPECT_TRUE(lent.cells() == alone.cells());
  expect_pool_was_used();
}

// With fewer boards than threads, each board could use several.
TEST_P(LentPool, StepsBatchesWithoutNesting) {
  BatchEngine engine({.threads = threads, .parallel_for = pool()});
  for (const int count : {1, 2}) {
    Batch boards({4100, 4100}, count);
    fill_soups(boards);
    EXPECT_TRUE(engine.step(boards, 16, {[](std::size_t) { return true; }}));
    EXPECT_EQ(Board(boards[0]), test::stepped(soup({4100, 4100}), 16));
    expect_pool_was_used();
  }
}

TEST_P(LentPool, SettlesBatches) {
  Batch lent({8, 8}, 2000);
  Batch alone({8, 8}, 2000);
  fill_soups(lent);
  fill_soups(alone);
  BatchEngine engine({.threads = threads, .parallel_for = pool()});
  EXPECT_TRUE(engine.settle(lent) == BatchEngine().settle(alone));
  expect_pool_was_used();
}

}  // namespace
}  // namespace lanelife
