// Gliders that have left the pattern, and are moved without being stepped.
#include "engine/internals.hpp"
#include "engine/twins.hpp"
#include "support/boards.hpp"
#include "verify/cases/policies.hpp"

namespace lanelife::test {
namespace {

CellSet gosper_gun() {
  return CellSet(
      Board::from_text("........................#........... ......................#.#........... "
                       "............##......##............## ...........#...#....##............## "
                       "##........#.....#...##.............. ##........#...#.##....#.#........... "
                       "..........#.....#.......#........... ...........#...#.................... "
                       "............##......................"));
}

std::uint64_t free_gliders(Universe& universe) {
  return engine::Internals::world(universe).free_gliders();
}

TEST(FreeGliders, TheAcornSendsThirteenAway) {
  Universe acorn(CellSet(Board::from_text(".#..... ...#... ##..###")));
  acorn.step(5206);
  EXPECT_EQ(acorn.population(), 633);
  acorn.step(1'000'000'000'000'000'000);
  EXPECT_EQ(free_gliders(acorn), 13);
  EXPECT_EQ(acorn.population(), 633);
}

TEST(FreeGliders, AreSeenByEveryWayOfReading) {
  Universe gun(gosper_gun());
  Universe plain(gosper_gun(), {.skip_idle = false});
  for (const std::uint64_t generations : {1500, 1, 1, 1, 7}) {
    gun.step(generations);
    plain.step(generations);
    ASSERT_GT(free_gliders(gun), 30);
    EXPECT_EQ(gun.cells(), plain.cells());
    EXPECT_EQ(gun.population(), plain.population());
    EXPECT_EQ(gun.bounding_box(), plain.bounding_box());
    const Box window{101, 90, 333, 301};
    EXPECT_EQ(gun.cells(window), plain.cells(window));
    plain.live_cells([&](Point cell) { EXPECT_TRUE(gun.get(cell)); });
    EXPECT_EQ(gun.copy().cells(), plain.cells());
  }
  EXPECT_EQ(std::move(gun).cells(), plain.cells());
}

TEST(FreeGliders, MeetEditsAndChangesOfRule) {
  const std::function<void(Universe&)> changes[] = {
      [](Universe& on) {
        on.paste(Board::from_text("## ##"), {420, 406});
      },  // In their way.
      [](Universe& on) {
        on.clear({200, 0, 260, 1000});
      },
      [](Universe& on) {
        on.paste(Board::from_text("### #.. .#."), {500, 486});
      },  // Head on.
      [](Universe& on) {
        on.set({on.bounding_box().value_or(Box{}).right,
                on.bounding_box().value_or(Box{}).bottom + 1});
      },
      [](Universe& on) { on.set_rule(Rule::parse("B3/S2")); },
      [](Universe& on) {
        on.set_rule(Rule(), {{801, 800}});
      },  // They wrap round into the gun.
  };
  for (const auto& change : changes) {
    Universe gun(gosper_gun());
    Universe plain(gosper_gun(), {.skip_idle = false});
    for (Universe* universe : {&gun, &plain}) universe->step(1500);
    ASSERT_GT(free_gliders(gun), 30);
    for (Universe* universe : {&gun, &plain}) {
      change(*universe);
      universe->step(2500);
    }
    EXPECT_EQ(gun.cells(), plain.cells()) << &change - changes;
  }
}

TEST(FreeGliders, StayFreeIfAnEditHasNoRoomForThemOrANewRuleAllowsThem) {
  Universe gun(gosper_gun(), {.max_memory = 2 << 20});
  gun.step(300'000);
  EXPECT_THAT([&] { gun.set({1'000'000'000, 0}); }, fails_with(ErrorCode::memory_limit, "pattern"));
  gun.step(3000);
  EXPECT_EQ(gun.population(), 36 + 5 * 10'100);
  const std::uint64_t free = free_gliders(gun);
  ASSERT_GT(free, 9000);
  gun.set_rule(Rule::parse("B38/S23"));
  EXPECT_EQ(free_gliders(gun), free);
}

// In Life nothing outruns a glider on the diagonal. Under this rule, every cell lives that a
// glider allows to.
TEST(FreeGliders, ComeBackWhenThePatternCatchesUp) {
  const verify::AlternatingPolicy eager(engine::machine_policy().tuning);
  const Rule fastest(Rule().table() | ~engine::Glider::neighbourhoods());
  int caught = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Board start({30, 30});
    paste(soup({16, 16}, {.seed = seed}), start, {});
    for (int y = 0; y < 16; ++y) {
      for (int x = 16 - y; x < 16; ++x) start.set({x, y}, false);
    }
    paste(glider(), start, {11, 11});
    Twins twins(CellSet(start), {.rule = fastest}, eager);
    bool was_free = false;
    for (int call = 0; call < 40; ++call) {
      twins.step(call == 0 ? 1 : 1 + seed % 4);
      caught += was_free && twins.free_gliders() == 0 && twins.is_sparse() ? 1 : 0;
      was_free = twins.free_gliders() != 0;
    }
    ASSERT_TRUE(twins.agree()) << seed;
  }
  EXPECT_GT(caught, 20);
}

TEST(FreeGliders, StopAtTheLastCoordinate) {
  Universe universe(CellSet(glider(), {1000, 0}));
  EXPECT_THROW(universe.step(UINT64_MAX), Error);
  const auto travelled = static_cast<std::int64_t>(universe.generation() / 4);
  EXPECT_GT(travelled, max_coordinate - 1010);
  Universe near(CellSet(glider(), {1000, 0}));
  near.step(universe.generation() % 4);
  CellSet cells = universe.cells();
  cells.translate({-travelled, -travelled});
  EXPECT_EQ(cells, near.cells());
}

}  // namespace
}  // namespace lanelife::test
