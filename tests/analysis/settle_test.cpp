#include <algorithm>
#include <iterator>

#include "support/boards.hpp"

namespace lanelife::test {
namespace {

using testing::ElementsAre;
using testing::Optional;

Board pentomino(Size size) { return centred(Board::from_text(".## ##. .#."), size); }
Board glider_in(Size size) { return centred(glider(), size); }

TEST(Settle, GivesTheKnownCycles) {
  struct Known {
    Board start;
    Cycle cycle;
    std::uint64_t population;
  };
  Engine engine;
  for (const auto& [start, cycle, alive] :
       {Known{pentomino({7, 5}), {12, 1}, 0}, Known{pentomino({20, 20}), {60, 1}, 7},
        Known{glider_in({20, 20}), {0, 80}, 5}, Known{glider_in({100, 101}), {0, 40400}, 5}}) {
    Board board = start;
    EXPECT_THAT(settle(engine, board), Optional(cycle));
    EXPECT_EQ(population(board), alive);
    EXPECT_EQ(board, stepped(start, cycle.transient));
  }
  Board longest = Board::from_text("##.#. #.... ##.## #.#.. .....");
  EXPECT_THAT(settle(engine, longest), Optional(Cycle{51, 1}));
}

// OEIS A294241.
TEST(Settle, FindsTheLongestRunsToAFixedPatternOnSmallTori) {
  Engine engine;
  std::vector<std::uint64_t> longest(4);
  for (int side = 1; side <= 4; ++side) {
    for (std::uint64_t cells = 0; cells >> (side * side) == 0; ++cells) {
      Board board({side, side});
      for (int y = 0; y < side; ++y) *board.row(y) = cells >> (y * side) & ((1U << side) - 1);
      const Cycle cycle = settle(engine, board).value();
      if (cycle.period == 1) longest[side - 1] = std::max(longest[side - 1], cycle.transient + 1);
    }
  }
  EXPECT_THAT(longest, ElementsAre(2, 2, 3, 10));
}

TEST(Settle, HasAnExactLimitForALongPeriod) {
  Engine engine;
  Board board = glider_in({100, 101});
  EXPECT_THAT(settle(engine, board, {.max_steps = 40400}), Optional(Cycle{0, 40400}));
  EXPECT_EQ(settle(engine, board, {.max_steps = 40399}), std::nullopt);
  EXPECT_EQ(board, stepped(glider_in({100, 101}), 40399));
  EXPECT_THAT(settle(engine, board, {.max_steps = UINT64_MAX}), Optional(Cycle{0, 40400}));
}

// By then not every look is remembered.
TEST(Settle, HasAnExactLimitLateInARun) {
  Engine engine;
  Board board = glider_in({251, 257});
  board.set({0, 0});
  constexpr Cycle cycle{1, std::uint64_t{4} * 251 * 257};
  Board copy = board;
  EXPECT_EQ(settle(engine, copy, {.max_steps = cycle.period}), std::nullopt);
  EXPECT_THAT(settle(engine, board, {.max_steps = cycle.period + 1}), Optional(cycle));
}

TEST(Settle, FindsTheFirstRepeatOfASoupThatGoesIdle) {
  const Board start = soup({400, 300});
  Board board = start;
  Engine engine({.threads = 2});
  const auto [transient, period] = settle(engine, board).value();
  const Board before = stepped(start, transient - 1, {.skip_idle = false});
  EXPECT_EQ(board, stepped(before, 1));
  EXPECT_NE(before, stepped(before, period));
  Board later = board;
  for (std::uint64_t steps = 1; steps <= period; ++steps) {
    engine.step(later);
    EXPECT_EQ(later == board, steps == period);
  }
}

TEST(Settle, TouchesOnlyTheCellsOfAView) {
  const Borrowed borrowed(pentomino({20, 20}));
  Engine engine;
  EXPECT_THAT(settle(engine, borrowed.view()), Optional(Cycle{60, 1}));
  EXPECT_EQ(borrowed.words(), Borrowed(stepped(pentomino({20, 20}), 60)).words());
}

TEST(Settle, CountsFromWhereAUniverseIs) {
  for (const bool skip_idle : {true, false}) {
    Universe diehard(CellSet(Board::from_text("......#. ##...... .#...###")),
                     {.generation = 1000, .skip_idle = skip_idle});
    diehard.step(30);
    EXPECT_THAT(settle(diehard), Optional(Cycle{100, 1}));
    EXPECT_EQ(diehard.generation(), 1130);
    EXPECT_EQ(diehard.population(), 0);
  }
}

TEST(Settle, FindsNoRepeatWhileAGliderEscapes) {
  Universe universe{CellSet(glider_in({3, 3}))};
  EXPECT_EQ(settle(universe, {.max_steps = 4000}), std::nullopt);
  EXPECT_EQ(universe.generation(), 4000);
  EXPECT_EQ(universe.cells(), CellSet(glider_in({3, 3}), {1000, 1000}));
}

TEST(Settle, StopsAtTheGenerationThatItReported) {
  Universe universe{CellSet(glider_in({3, 3}))};
  std::vector<std::uint64_t> reports;
  const auto twice = [&](std::uint64_t generation) {
    reports.push_back(generation);
    return reports.size() < 2;
  };
  EXPECT_EQ(settle(universe, {.max_steps = UINT64_MAX, .on_progress = twice}), std::nullopt);
  ASSERT_EQ(reports.size(), 2);
  EXPECT_EQ(universe.generation(), reports.back());
  const std::uint64_t moves = reports.back() / 4;
  Universe expected(CellSet(glider_in({3, 3}), {moves, moves}));
  expected.step(reports.back() % 4);
  EXPECT_EQ(universe.cells(), expected.cells());
}

TEST(Settle, RefusesWhatItCannotDoAndChangesNothing) {
  Board board = soup({1024, 1000});
  Engine small({.max_memory = 500'000});
  EXPECT_THAT([&] { settle(small, board); }, fails_with(ErrorCode::memory_limit, "1024x1000"));
  Engine sphere({.edges = Edges::sphere()});
  EXPECT_THAT([&] { settle(sphere, board); }, fails_with(ErrorCode::invalid_argument, "sphere"));
  EXPECT_EQ(board, soup({1024, 1000}));

  Universe old(CellSet(Board::from_text("#")), {.generation = UINT64_MAX});
  EXPECT_THAT([&] { settle(old); }, fails_with(ErrorCode::invalid_argument, "2^64"));
  EXPECT_EQ(old.population(), 1);
}

TEST(Settle, CountsItsCopiesOfAGrowingPatternAgainstTheLimit) {
  const UniverseOptions options{.rule = Rule::parse("B1/S012345678"), .max_memory = 2 << 20};
  const CellSet domino(Board::from_text("##"));
  Universe(domino, options).step(600);
  Universe universe(domino, options);
  EXPECT_THAT([&] { settle(universe, {.max_steps = 600}); },
              fails_with(ErrorCode::memory_limit, "memory limit of 2 MiB"));
  EXPECT_EQ(universe.cells(), domino);
}

static_assert(std::input_iterator<History::Iterator>);
static_assert(std::ranges::input_range<History>);

std::vector<std::uint64_t> numbers_in(const HistoryOptions& options) {
  Engine engine;
  const Board start = pentomino({7, 5});
  std::vector<std::uint64_t> numbers;
  for (const auto& [number, board] : History(engine, start, options)) {
    EXPECT_EQ(board, stepped(start, number));
    numbers.push_back(number);
  }
  return numbers;
}

TEST(History, EndsAtItsCountOrItsCycleOrItsLimit) {
  EXPECT_THAT(numbers_in({.count = 0}), ElementsAre());
  EXPECT_THAT(numbers_in({.every = 10, .count = 4}), ElementsAre(0, 10, 20, 30));
  EXPECT_THAT(numbers_in({.every = 4}), ElementsAre(0, 4, 8, 12));
  EXPECT_THAT(numbers_in({.every = 13}), ElementsAre(0));
  EXPECT_THAT(numbers_in({.every = 2, .max_steps = 4}), ElementsAre(0, 2, 4));
  EXPECT_THAT(numbers_in({.max_steps = 0}), ElementsAre(0));
}

TEST(History, CollectsEachStateOnceAndKnowsItsCycle) {
  Engine engine;
  History history(engine, glider_in({20, 20}));
  EXPECT_EQ(history.cycle(), std::nullopt);
  const std::vector<Board> boards = history.collect();
  ASSERT_EQ(boards.size(), 80);
  EXPECT_EQ(boards[4], rotated(boards[0], {-1, -1}));
  EXPECT_THAT(history.cycle(), Optional(Cycle{0, 80}));
}

TEST(History, MakesOnlyTheGenerationsThatAreReached) {
  Engine engine;
  History endless(engine, glider_in({1009, 1013}), {.count = UINT64_MAX});
  EXPECT_EQ(std::ranges::next(endless.begin(), 3)->board, stepped(glider_in({1009, 1013}), 3));
}

TEST(History, RefusesBadOptionsAndTooMuchMemory) {
  Engine engine({.max_memory = 1 << 20});
  const Board board({256, 256});
  EXPECT_THAT([&] { History(engine, board, {.every = 0}); },
              fails_with(ErrorCode::invalid_argument, "at least 1"));
  EXPECT_THAT([&] { History(engine, board, {.every = UINT64_MAX, .count = 3}); },
              fails_with(ErrorCode::invalid_argument, "2^64"));
  EXPECT_THAT([&] { return History(engine, board, {.count = 1000}).collect(); },
              fails_with(ErrorCode::memory_limit, "the history"));
}

TEST(RepeatDetector, FollowsAUniverseAsItIsStepped) {
  Universe universe(CellSet(pentomino({20, 20}), {-10, -10}), {.bounds = {.size = {20, 20}}});
  RepeatDetector repeats(universe);
  while (!repeats.cycle_by(universe.generation())) universe.step();
  EXPECT_EQ(universe.generation(), 61);
  EXPECT_EQ(universe.population(), 7);
  EXPECT_THAT(repeats.cycle_by(1000), Optional(Cycle{60, 1}));
  EXPECT_EQ(repeats.cycle_by(60), std::nullopt);
}

}  // namespace
}  // namespace lanelife::test
