// Replaces operator new, to count allocations and to fail each in turn.
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>
#include <utility>

#include "runtime/memory.hpp"
#include "support/boards.hpp"

namespace {

std::atomic<std::int64_t> allocations = 0;
// Those from the first up to the second fail.
std::atomic<std::int64_t> first_to_fail = 0;
std::atomic<std::int64_t> end_of_failures = 0;

void* allocate(std::size_t bytes, std::size_t alignment = alignof(std::max_align_t)) noexcept {
  const std::int64_t number = allocations++;
  if (first_to_fail <= number && number < end_of_failures) return nullptr;
  return std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
}

void* or_throw(void* block) { return block != nullptr ? block : throw std::bad_alloc(); }

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-no-malloc)
void* operator new(std::size_t bytes) { return or_throw(allocate(bytes)); }
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return allocate(bytes);
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return or_throw(allocate(bytes, static_cast<std::size_t>(alignment)));
}
void* operator new(std::size_t bytes, std::align_val_t alignment,
                   const std::nothrow_t& /*tag*/) noexcept {
  return allocate(bytes, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  std::free(block);
}
// NOLINTEND(cppcoreguidelines-no-malloc)

namespace lanelife::test {
namespace {

/// For each allocation of `act(state)` in turn, makes a state, fails that allocation, and calls
/// check(state, whether it threw). It does so again with every later allocation failing too.
/// Returns how many of the calls threw.
int fail_each_allocation(const auto& make, const auto& act, const auto& check) {
  int throws = 0;
  for (const std::int64_t failures : {1, 1 << 30}) {
    for (std::int64_t first = 0;; ++first) {
      auto state = make();
      allocations = 0;
      first_to_fail = first;
      end_of_failures = first + failures;
      const bool threw = !runtime::within_memory([&] { act(state); });
      end_of_failures = 0;
      const bool none_failed = allocations <= first;
      SCOPED_TRACE("allocation " + std::to_string(first));
      check(state, threw);
      throws += threw ? 1 : 0;
      if (none_failed || testing::Test::HasFailure()) break;
    }
  }
  return throws;
}

CellSet pentomino() { return CellSet(Board::from_text(".## ##. .#.")); }

CellSet cells_after(const CellSet& start, std::uint64_t generations, UniverseOptions options) {
  options.kernel = "";
  Universe universe(start, options);
  universe.step(generations);
  return universe.cells();
}

TEST(Allocation, OnlyTheFirstCallOfAnEngineAllocates) {
  Board board = soup({1024, 1024});
  for (const auto& [generations, edges] :
       {std::pair{1, Edges::torus()}, {100, Edges::torus()}, {20, Edges::sphere()}}) {
    Engine engine({.edges = edges, .threads = 2});
    allocations = 0;
    engine.step(board, generations);
    EXPECT_GT(allocations.exchange(0), 0);
    for (int call = 0; call < 3; ++call) engine.step(board, generations);
    EXPECT_EQ(allocations.load(), 0) << generations;
  }
}

TEST(Allocation, OnlyTheFirstCallOnABatchAllocates) {
  Batch boards({25, 25}, 1024);
  fill_soups(boards);
  std::vector<Rule> rules(boards.count());
  for (std::size_t i = 0; i < rules.size(); i += 2) rules[i] = Rule::parse("B36/S23");
  for (const std::size_t count : {std::size_t{1}, std::size_t{3}, rules.size()}) {
    const BatchView some = boards.slice(0, count == 1 ? boards.count() : count);
    for (const int generations : {1, 100}) {
      BatchEngine engine;
      allocations = 0;
      engine.step(some, {rules.data(), count}, generations);
      EXPECT_GT(allocations.exchange(0), 0);
      for (int call = 0; call < 3; ++call) engine.step(some, {rules.data(), count}, generations);
      EXPECT_EQ(allocations.load(), 0) << generations << " under " << count;
    }
  }
}

TEST(Allocation, AnEngineFinishesOrChangesNothing) {
  // The first stays in strips, and the second goes to patches.
  for (const Board& start : {soup({1024, 1024}), centred(soup({40, 40}), {1024, 1024})}) {
    const Board expected = stepped(start, 300);
    const int throws = fail_each_allocation(
        [&] { return std::pair(Engine({.threads = 2}), start); },
        [](auto& state) { state.first.step(state.second, 300); },
        [&](auto& state, bool threw) { EXPECT_EQ(state.second, threw ? start : expected); });
    EXPECT_GT(throws, 0);
  }
}

TEST(Allocation, AUniverseStaysWholeAndCanGoOn) {
  struct Run {
    CellSet start;
    UniverseOptions options;
    std::uint64_t generations;
  };
  const std::vector<Run> runs{
      {pentomino(), {}, 400},
      {pentomino(), {.skip_idle = false}, 600},
      {pentomino(), {.bounds = {{600, 600}}}, 400},
      {pentomino(), {.bounds = {{0, 64}}}, 400},
      {pentomino(), {.bounds = {{20, 20}}, .kernel = "rotate"}, 4},
      // It starts in patches, and moves to a board.
      {CellSet(soup({250, 250})), {.rule = Rule::parse("B2/S"), .threads = 2}, 200}};
  for (const Run& run : runs) {
    SCOPED_TRACE(to_string(RuleString{run.options.rule, run.options.bounds}));
    const CellSet last = cells_after(run.start, run.generations, run.options);
    const auto check = [&](Universe& universe, bool threw) {
      EXPECT_EQ(universe.generation() < run.generations, threw);
      if (threw) {
        EXPECT_EQ(universe.cells(), cells_after(run.start, universe.generation(), run.options));
      }
      universe.step(run.generations - universe.generation());
      EXPECT_EQ(universe.population(), last.population());
      EXPECT_EQ(universe.bounding_box(), last.bounding_box());
    };
    const int throws =
        fail_each_allocation([&] { return Universe(run.start, run.options); },
                             [&](Universe& universe) { universe.step(run.generations); }, check);
    // With a vector kernel, a finite world can always fall back on its board and rows.
    EXPECT_EQ(throws == 0, run.options.bounds.finite() && run.options.kernel.empty());
  }
}

TEST(Allocation, AnEditOrTakingTheCellsHappensWholeOrNotAtAll) {
  for (const bool skip_idle : {true, false}) {
    const auto make = [&] { return Universe(pentomino(), {.skip_idle = skip_idle}); };
    const Point far{500, 500};
    const auto check_edit = [&](Universe& universe, bool threw) {
      EXPECT_EQ(universe.get(far), !threw);
      universe.step(10);
      EXPECT_EQ(universe.cells(), cells_after(pentomino(), 10, {}));
    };
    EXPECT_GT(fail_each_allocation(
                  make, [&](Universe& universe) { universe.set(far); }, check_edit),
              0);

    std::optional<CellSet> taken;
    const auto take = [&](Universe& universe) { taken = std::move(universe).cells(); };
    const auto check_taken = [&](Universe& universe, bool threw) {
      EXPECT_EQ(threw ? universe.cells() : *taken, pentomino());
    };
    EXPECT_GT(fail_each_allocation(make, take, check_taken), 0);
  }
}

TEST(Allocation, SettlingFinishesOrChangesNothing) {
  const CellSet start(Board::from_text("#### ...#"));
  for (const Bounds& bounds : {Bounds{}, Bounds{{20, 20}}}) {
    Universe expected(start, {.bounds = bounds});
    const std::optional<Cycle> cycle = settle(expected);
    ASSERT_GT(cycle.value().transient, 0);
    const auto make = [&] { return Universe(start, {.bounds = bounds}); };
    const auto check = [&](Universe& universe, bool threw) {
      EXPECT_EQ(universe.generation(), threw ? 0 : expected.generation());
      EXPECT_EQ(universe.cells(), threw ? start : expected.cells());
    };
    EXPECT_GT(fail_each_allocation(
                  make, [](Universe& universe) { settle(universe); }, check),
              0);

    // A detector that has failed can be asked again.
    Universe universe = make();
    EXPECT_GT(fail_each_allocation([&] { return RepeatDetector(universe); },
                                   [](RepeatDetector& repeats) { return repeats.cycle_by(1000); },
                                   [&](RepeatDetector& repeats, bool /*threw*/) {
                                     EXPECT_EQ(repeats.cycle_by(1000), cycle);
                                   }),
              0);
  }
}

TEST(Allocation, EachBoardOfABatchIsSteppedOrUntouched) {
  constexpr std::size_t count = 1100;
  Batch start({32, 32}, count);
  fill_soups(start);
  Batch expected = start;
  BatchEngine().step(expected, 20);
  const auto check = [&](auto& state, bool threw) {
    for (std::size_t i = 0; i < count; ++i) {
      ASSERT_TRUE(state.second[i] == expected[i] || (threw && state.second[i] == start[i])) << i;
    }
  };
  EXPECT_GT(fail_each_allocation([&] { return std::pair(BatchEngine({.threads = 2}), start); },
                                 [](auto& state) { state.first.step(state.second, 20); }, check),
            0);
}

TEST(Allocation, AnEditOrANewRuleIsWholeOrNothing) {
  const Board pattern = soup({100, 60});
  const std::function<void(Universe&)> changes[] = {
      [&](Universe& universe) {
        universe.paste(pattern, {-90, -50}, PasteMode::bit_xor);
      },
      [](Universe& universe) { universe.set_rule(Rule::parse("Seeds")); }};
  for (const auto& change : changes) {
    for (const bool skip_idle : {true, false}) {
      const auto make = [&] { return Universe(pentomino(), {.skip_idle = skip_idle}); };
      const auto later = [](Universe universe) {
        universe.step(9);
        return std::pair(universe.cells(), universe.population());
      };
      Universe changed = make();
      change(changed);
      const std::array expected{later(std::move(changed)), later(make())};
      const auto check = [&](Universe& universe, bool threw) {
        EXPECT_TRUE(later(std::move(universe)) == expected.at(threw ? 1 : 0));
      };
      EXPECT_GT(fail_each_allocation(make, change, check), 0);
    }
  }
}

// A reference kernel allocates in every generation, so allocations count the work.
TEST(Allocation, NoCallToARepeatDetectorDoesMuchWork) {
  Board start = centred(glider(), {29, 31});
  start.set({0, 0});
  constexpr Cycle cycle{1, std::uint64_t{4} * 29 * 31};
  Engine engine({.kernel = "table"});
  RepeatDetector repeats(engine, start);
  std::int64_t most = 0;
  for (std::uint64_t generation = 0; generation <= cycle.period + 1; ++generation) {
    allocations = 0;
    const std::optional<Cycle> found = repeats.cycle_by(generation);
    most = std::max(most, allocations.load());
    ASSERT_EQ(found, generation > cycle.period ? std::optional(cycle) : std::nullopt);
  }
  EXPECT_GT(most, 30);
  EXPECT_LT(most, 200);
}

}  // namespace
}  // namespace lanelife::test
