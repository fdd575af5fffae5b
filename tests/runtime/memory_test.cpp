#include "runtime/memory.hpp"

#include "support/boards.hpp"
#include "system/machine.hpp"

namespace lanelife::test {
namespace {

using runtime::MemoryBudget;

const char* a_thing() { return "a thing"; }

TEST(MemoryBudget, ReservationsReleaseThemselves) {
  MemoryBudget budget(1000);
  MemoryBudget::Reservation kept = budget.reserve(100, a_thing);
  {
    MemoryBudget::Reservation inner = budget.reserve(600, a_thing);
    EXPECT_EQ(budget.available(), 300);
    EXPECT_THAT([&] { return budget.reserve(301, a_thing); },
                fails_with(ErrorCode::memory_limit,
                           "a thing needs 1001 bytes, over the memory limit of 1000 bytes"));
    kept = std::move(inner);
  }
  EXPECT_EQ(budget.available(), 400);
  budget.resize(kept, 1000, a_thing);
  EXPECT_THROW(budget.resize(kept, 1001, a_thing), Error);
  EXPECT_EQ(budget.available(), 0);
  kept = {};
  EXPECT_EQ(budget.available(), 1000);
}

TEST(MemoryBudget, ScratchGrowsWithoutHoldingTwoBlocks) {
  MemoryBudget budget(800);
  runtime::Scratch scratch(budget);
  const std::uint64_t* first = scratch.take(60, a_thing);
  EXPECT_EQ(scratch.take(10, a_thing), first);
  scratch.take(100, a_thing);
  EXPECT_EQ(budget.available(), 0);
  scratch.release();
  EXPECT_EQ(budget.available(), 800);
}

TEST(MemoryBudget, NeverSaysThatAnAmountIsOverItself) {
  EXPECT_THAT(
      [] { runtime::require_memory((512 << 20) + 8, 512 << 20, "it"); },
      fails_with(ErrorCode::memory_limit, "it needs more than the memory limit of 512 MiB"));
}

TEST(MemoryBudget, TheDefaultLeavesHeadroom) {
  EXPECT_LE(default_memory_limit(), system::usable_memory() - (16 << 20));
  EXPECT_GE(default_memory_limit(), system::usable_memory() / 8 * 7);
}

}  // namespace
}  // namespace lanelife::test
