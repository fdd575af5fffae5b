#include "support/boards.hpp"

namespace lanelife::test {
namespace {

CellSet cells(std::string_view picture, Point corner = {}) {
  return CellSet(Board::from_text(picture), corner);
}

// The three methuselahs' results are from the Life Lexicon.
TEST(Universe, TheRPentominoSettlesTo116Cells) {
  Universe universe(cells(".## ##. .#."));
  universe.step(1103);
  EXPECT_EQ(universe.population(), 116);
}

TEST(Universe, TheAcornSettlesTo633Cells) {
  Universe universe(cells(".#..... ...#... ##..###"));
  universe.step(5206);
  EXPECT_EQ(universe.population(), 633);
}

TEST(Universe, DiehardVanishesAtGeneration130) {
  Universe universe(cells("......#. ##...... .#...###"));
  universe.step(129);
  EXPECT_GT(universe.population(), 0);
  universe.step();
  EXPECT_EQ(universe.population(), 0);
  EXPECT_EQ(universe.bounding_box(), std::nullopt);
  universe.step(std::uint64_t{1} << 60);
  EXPECT_EQ(universe.generation(), (std::uint64_t{1} << 60) + 130);
}

TEST(Universe, FollowsAGliderFarFromTheOrigin) {
  const Point start{-(std::int64_t{1} << 50), std::int64_t{1} << 40};
  Universe universe(CellSet(glider(), start), {.generation = 7, .max_memory = 1 << 20});
  for (int call = 0; call < 1000; ++call) universe.step();
  universe.step(39000);
  EXPECT_EQ(universe.cells(), CellSet(glider(), start + Point{10000, 10000}));
  EXPECT_EQ(universe.generation(), 40007);
}

TEST(Universe, KeepsUpWithAFrontAtTheSpeedOfLight) {
  const Board line = soup({1000, 1}, {.density = 1});
  Universe universe{CellSet(line)};
  universe.step(300);
  const Board roomy = stepped(centred(line, {1602, 603}), 300, {.edges = Edges::dead()});
  EXPECT_EQ(universe.cells(), CellSet(roomy, {-301, -301}));
  EXPECT_EQ(universe.bounding_box().value_or(Box{}).top, -300);
}

TEST(Universe, ABoundedOneStepsAsItsBoardDoes) {
  for (const Edges edges : {Edges::torus(), Edges::dead()}) {
    const Board start = soup({70, 9});
    Universe universe(CellSet(start, {-35, -4}), {.bounds = {start.size(), edges}});
    universe.step(25);
    EXPECT_EQ(std::move(universe).cells(),
              CellSet(stepped(start, 25, {.edges = edges}), {-35, -4}));
  }
}

TEST(Universe, ATubeWrapsOneWayOnly) {
  Universe universe(CellSet(glider()), {.bounds = {{0, 10}}});
  universe.step(4000);
  EXPECT_EQ(universe.cells(), CellSet(glider(), {1000, 0}));
}

TEST(Universe, TakesEditsAnywhere) {
  Universe universe;
  for (const int x : {-1000, -999, -998, 500, 501, 502}) universe.set({x, 77});
  universe.set({502, 77}, false);
  universe.set({max_coordinate, 0}, false);
  universe.step();
  EXPECT_EQ(universe.cells(), cells("# # #", {-999, 76}));
  EXPECT_TRUE(universe.get({-999, 78}));
  EXPECT_FALSE(universe.get({max_coordinate, 0}));
}

TEST(Universe, RefusesWhatDoesNotFit) {
  const UniverseOptions small{.bounds = {{4, 4}}};
  EXPECT_THAT([&] { Universe(CellSet(glider()), small); },
              fails_with(ErrorCode::invalid_argument, "3x3 pattern"));
  const Point outside{2, 0};
  EXPECT_THAT([&] { Universe({}, small).set(outside); },
              fails_with(ErrorCode::invalid_argument, "outside"));
  const UniverseOptions negative{.bounds = {{-4, 4}}};
  EXPECT_THAT([&] { Universe({}, negative); }, fails_with(ErrorCode::invalid_argument, "-4x4"));
  EXPECT_THAT([] { Universe({}, {.generation = UINT64_MAX}).step(); },
              fails_with(ErrorCode::invalid_argument, "generation"));
  const CellSet far = CellSet(glider(), {max_coordinate - 5, 0});
  EXPECT_THAT([&] { Universe(far).step(100); }, fails_with(ErrorCode::unsupported, "2^62"));
}

TEST(Universe, StaysWholeWhenItOutgrowsItsMemory) {
  const CellSet acorn = cells(".#..... ...#... ##..###");
  Universe limited(acorn, {.max_memory = 20'000});
  EXPECT_THAT([&] { limited.step(10000); }, fails_with(ErrorCode::memory_limit, "memory limit"));
  EXPECT_GT(limited.generation(), 0);
  Universe roomy(acorn);
  roomy.step(limited.generation());
  EXPECT_EQ(limited.cells(), roomy.cells());
}

}  // namespace
}  // namespace lanelife::test
