// What `lanelife check` cannot reach: long runs, memory and the choice of layout.
#include <random>

#include <lanelife/settle.hpp>

#include "engine/internals.hpp"
#include "engine/twins.hpp"
#include "support/boards.hpp"
#include "verify/cases/policies.hpp"

namespace lanelife::test {
namespace {

/// A glider at `corner`, and one that flies the opposite way from `-corner`.
CellSet gliders_apart(std::int64_t corner) {
  Universe both(CellSet(glider(), {corner, corner}));
  CellSet(glider(), {corner, corner}).for_each_run([&](Point start, std::int64_t length) {
    for (std::int64_t i = 0; i < length; ++i) both.set({-start.x - i, -start.y});
  });
  return both.cells();
}

TEST(Skipping, SeesEditsBetweenCalls) {
  const verify::AlternatingPolicy always(engine::machine_policy().tuning);
  std::mt19937_64 random(1);
  const auto below = [&](int limit) { return static_cast<std::int64_t>(random() % limit); };
  for (const char* text : {"B3/S23", "B3/S23:T149,101", "B3/S23:P101,149", "B3/S23:T0,101",
                           "B36/S23:P101,0", "B0123478/S01234678:T101,101", "B03/S23:P101,101"}) {
    const auto [rule, bounds] = RuleString::parse(text);
    Twins twins({}, {.rule = rule, .bounds = bounds.value_or(Bounds{})}, always);
    int sparse_calls = 0;
    for (int call = 0; call < 400; ++call) {
      // Most of these die at once or settle soon, so the next finds its patch asleep.
      if (below(3) == 0) {
        const Size size{1 + below(3), 1 + below(3)};
        twins.paint(soup(size, {.density = 0.7, .seed = random()}),
                    {below(99) - 50, below(99) - 50});
      }
      twins.step(below(2) == 0 ? 1 : below(12));
      ASSERT_TRUE(twins.agree()) << text << ", call " << call;
      sparse_calls += twins.is_sparse() ? 1 : 0;
    }
    EXPECT_GT(sparse_calls, 300) << text;
  }
}

// One step after such an edit, the cells are as they were two generations before, and yet move.
TEST(Skipping, SeesAnEditThatPutsAGliderBack) {
  const Board roomy = centred(glider(), {7, 7});
  for (int x = 0; x < kernel::patch_width; ++x) {
    Twins twins(CellSet(roomy, {x, 20}), {});
    twins.step(2);
    twins.paint(roomy, {x, 20});
    twins.step(1);
    twins.step(16);
    EXPECT_TRUE(twins.is_sparse() && twins.agree()) << x;
  }
}

TEST(Skipping, MovesBetweenLayoutsByItself) {
  for (const Bounds& bounds : {Bounds{{1024, 1024}}, Bounds{}}) {
    Twins twins(CellSet(glider()), {.bounds = bounds});
    twins.step(1000);
    EXPECT_TRUE(twins.is_sparse());

    twins.paint(soup({1024, 1024}), {-512, -512});
    twins.step(64);
    EXPECT_FALSE(twins.is_sparse());
    EXPECT_TRUE(twins.agree());

    twins.step(5000);
    EXPECT_TRUE(twins.is_sparse());
    EXPECT_TRUE(twins.agree());
  }
}

TEST(Skipping, GoesBackToTheBoardWhenPatchesOutgrowTheMemory) {
  const CellSet acorn(Board::from_text(".#..... ...#... ##..###"));
  const Bounds bounds{{1024, 1024}};
  const std::uint64_t for_rows = engine::Internals::least_working_bytes(Engine(), bounds.size);
  Twins limited(acorn, {.bounds = bounds, .max_memory = 160'000 + for_rows});
  Twins roomy(acorn, {.bounds = bounds});
  for (Twins* twins : {&limited, &roomy}) {
    twins->step(100);
    EXPECT_TRUE(twins->is_sparse());
    twins->step(3000);
    EXPECT_TRUE(twins->agree());
  }
  EXPECT_FALSE(limited.is_sparse());
  EXPECT_TRUE(roomy.is_sparse());
}

TEST(Skipping, GoesBackToTheBoardWhenEditsOutgrowTheMemory) {
  Twins twins({}, {.bounds = {{1024, 1024}}, .max_memory = 200'000});
  twins.step(100);
  EXPECT_TRUE(twins.is_sparse());
  for (int i = 0; i < 400; ++i) twins.paint(glider(), {i % 20 * 50 - 500, i / 20 * 50 - 500});
  EXPECT_FALSE(twins.is_sparse());
  twins.step(10);
  EXPECT_TRUE(twins.agree());
}

TEST(Skipping, ThePlaneStartsOnABoardIfPatchesDoNotFit) {
  const CellSet scattered(soup({1024, 1024}, {.density = 0.05}));
  Twins twins(scattered, {.max_memory = 560 << 10});
  EXPECT_FALSE(twins.is_sparse());
  twins.step(3);
  EXPECT_TRUE(twins.agree());
  EXPECT_TRUE(Twins(scattered, {}).is_sparse());
}

TEST(Skipping, ABoardThatPatchesDoNotSupportFinishesOnceItHasSettled) {
  constexpr std::uint64_t ages = 1'000'000'000'000'000;
  const CellSet becomes_a_blinker(Board::from_text("###.. ..... ..... ....#"), {-2, -2});
  for (const char* world : {"Life:T7,7", "Life:K64*,64", "Life:C32,32"}) {
    const Bounds bounds = *RuleString::parse(world).bounds;
    for (const std::uint64_t odd : {0, 1}) {
      Universe skipping(becomes_a_blinker, {.bounds = bounds});
      Universe plain(becomes_a_blinker, {.bounds = bounds, .skip_idle = false});
      skipping.step(ages + odd);
      plain.step(1000 + odd);
      EXPECT_EQ(skipping.generation(), ages + odd);
      EXPECT_EQ(skipping.cells(), plain.cells()) << world;
      EXPECT_GT(plain.population(), 0) << world;
    }
  }
}

TEST(Skipping, TwoGlidersFlyApartInLittleMemory) {
  Universe universe(gliders_apart(5), {.max_memory = 1 << 20});
  universe.step(1'000'000);
  EXPECT_EQ(universe.cells(), gliders_apart(250'005));
}

// ---- What a world costs ----

TEST(Skipping, AGliderWrapsRoundAVastTorusInLittleMemory) {
  constexpr std::int64_t half = 5'000'000;
  const Bounds bounds{{2 * half, 2 * half}};
  Universe universe(CellSet(glider(), {half - 500, half - 1000}),
                    {.bounds = bounds, .max_memory = 1 << 20});
  universe.step(8000);
  EXPECT_EQ(universe.copy().cells(), CellSet(glider(), {1500 - half, 1000 - half}));
  universe.clear(bounds.box());
  universe.paste(Board::from_text(".## ##. .#."), {});
  universe.clear({-1, -1, 0, 0});
  EXPECT_EQ(std::move(universe).cells(), CellSet(Board::from_text(".## ##. .#.")));
}

TEST(Skipping, AVastWorldSettlesWithoutABoard) {
  for (const std::int64_t side : {20'000, 10'000'000}) {
    Universe diehard(CellSet(Board::from_text("......#. ##...... .#...###")),
                     {.bounds = {{side, side}, Edges::dead()}});
    EXPECT_EQ(settle(diehard), (Cycle{130, 1}));
  }
}

TEST(Skipping, AVastWorldTakesItsBoardWhenItIsFilled) {
  Universe universe({}, {.bounds = {{8192, 8192}}});
  EXPECT_TRUE(engine::Internals::world(universe).is_sparse());
  const Board cells = soup({2048, 2048});
  universe.paste(cells, {});
  EXPECT_FALSE(engine::Internals::world(universe).is_sparse());
  EXPECT_EQ(universe.cells(), CellSet(cells));
}

TEST(Skipping, AVastWorldUnderB0FallsBackOnItsBoard) {
  const Bounds bounds{{8192, 4160}};
  const Rule rule = Rule::parse("B0/S8");
  Universe plain(CellSet(glider()), {.rule = rule, .bounds = bounds, .skip_idle = false});
  plain.step(2);
  // The first has no room for patches everywhere, and the second has room only once.
  for (const std::uint64_t max_memory : {10 << 20, 28 << 20}) {
    Universe universe(CellSet(glider()), {.bounds = bounds, .max_memory = max_memory});
    universe.set_rule(rule);
    universe.step(2);
    const CellSet cells = std::move(universe).cells();
    EXPECT_TRUE(cells.view(bounds.box()));
    EXPECT_EQ(cells, plain.cells());
  }
}

TEST(Skipping, ALoneCellTakesLessThanFourKilobytes) {
  constexpr std::int64_t count = 2000;
  for (const Point apart : {Point{1000, 1000}, Point{1000, 0}, Point{0, 1000}, Point{1013, 769}}) {
    Universe universe({}, {.max_memory = count * 4000});
    for (std::int64_t i = 0; i < count; ++i) universe.set({i * apart.x, i * apart.y});
    universe.step(10);
    EXPECT_EQ(universe.population(), 0);
  }
}

TEST(Skipping, WithoutItAGrowingWindowStopsAtTheMemoryLimit) {
  constexpr std::int64_t limit = 1 << 20;
  Universe universe(gliders_apart(5), {.max_memory = limit, .skip_idle = false});
  EXPECT_THAT([&] { universe.step(1'000'000); }, fails_with(ErrorCode::memory_limit, "growing"));
  EXPECT_EQ(universe.cells(), gliders_apart(5 + static_cast<int>(universe.generation() / 4)));
  // The old window and the new one are held at once.
  const Size reached = universe.bounding_box().value_or(Box{}).size();
  EXPECT_LT(2 * reached.width * reached.height / 8, limit);
  EXPECT_GT(4 * reached.width * reached.height / 8, limit);
}

TEST(Skipping, FollowsASoupAlongATube) {
  for (const char* text : {"Life:T0,8", "Life:T53,0", "Life:P0,100", "Life:P9,0", "Life:T0,7"}) {
    const Bounds bounds = RuleString::parse(text).bounds.value_or(Bounds{});
    const auto side = [](std::int64_t bound) { return bound != 0 ? bound : 300; };
    const Size size{side(bounds.size.width), side(bounds.size.height)};
    Twins twins(CellSet(soup(size), {-size.width / 2, -size.height / 2}), {.bounds = bounds});
    twins.step(16);
    EXPECT_EQ(twins.is_sparse(), size.height >= 8) << text;
    twins.step(2000);
    EXPECT_TRUE(twins.agree()) << text;
  }
}

TEST(Skipping, TakesACrowdedPatternThatIsTooThinToSample) {
  for (const Size size : {Size{1, 70'000}, Size{70'000, 1}}) {
    Twins twins(CellSet(soup(size)), {});
    twins.step(256);
    EXPECT_TRUE(twins.agree());
  }
}

TEST(Skipping, ProgressSeesTheExactCells) {
  const Board start = centred(glider(), {4000, 4001});
  Board board = start;
  int reports = 0;
  const auto check = [&](std::uint64_t done) {
    const auto cells = static_cast<std::int64_t>(done / 4);
    EXPECT_EQ(board, stepped(rotated(start, {-cells, -cells}), done % 4));
    return ++reports < 3;
  };
  Engine().step(board, std::uint64_t{1} << 60, {.on_progress = check});
  EXPECT_EQ(reports, 3);
}

TEST(Skipping, ChoosesByTheWholeJobHoweverItIsCutIntoCalls) {
  for (const bool is_told : {true, false}) {
    Universe universe(CellSet(glider()), {.bounds = {{4096, 4096}}});
    if (is_told) engine::Internals::expect(universe, 1000);
    universe.step(1);
    EXPECT_EQ(engine::Internals::world(universe).is_sparse(), is_told);
  }
}

TEST(Skipping, BorrowedAndTakenCellsAreThoseOfACopy) {
  for (const Bounds& bounds : {Bounds{}, Bounds{{0, 300}}, Bounds{{1000, 999}}}) {
    for (const bool skip_idle : {true, false}) {
      std::optional<Universe> universe(std::in_place, CellSet(soup({60, 60})),
                                       UniverseOptions{.bounds = bounds, .skip_idle = skip_idle});
      CellSet copy;
      const auto expect_as_copy = [&](CellSet cells) {
        EXPECT_EQ(cells, copy);
        EXPECT_EQ(cells.population(), copy.population());
        const Box box = copy.bounding_box().value_or(Box{});
        EXPECT_EQ(cells.bounding_box(), box);
        EXPECT_EQ(cells.view(bounds.box()), copy.view(bounds.box()));
        cells.translate({3, -2});
        EXPECT_EQ(std::move(cells).to_board(Box::at(box.corner() + Point{3, -2}, box.size())),
                  copy.to_board(box));
      };
      // Gliders leave patches between these, which the board must not keep.
      for (int call = 0; call < 3; ++call) {
        universe->step(700);
        copy = universe->cells();
        expect_as_copy(engine::Internals::borrow_cells(*universe));
      }
      CellSet taken = std::move(*universe).cells();
      universe.reset();
      expect_as_copy(std::move(taken));
    }
  }
}

// The published density of ash is 0.0287. A soup of this size strays from it by about 0.0001.
TEST(Skipping, ALargeSoupSettlesToTheDensityOfAsh) {
  Board board = soup({4096, 4096});
  Engine({.threads = 2}).step(board, 20'000);
  EXPECT_NEAR(static_cast<double>(population(board)) / (4096 * 4096), 0.0287, 0.0003);
}

}  // namespace
}  // namespace lanelife::test
