#include <cmath>
#include <map>

#include "analysis/objects/census.hpp"
#include "analysis/objects/identify.hpp"
#include "support/boards.hpp"

namespace lanelife::test {
namespace {

using Counts = std::map<std::string, std::uint64_t>;
using Ended = Identification::Outcome;

constexpr const char* r_pentomino = ".## ##. .#.";
constexpr const char* south_east_glider = ".#. ..# ###";
constexpr const char* westward_spaceship = ".#..# #.... #...# ####.";

/// Each picture at its corner.
Universe plane_with(const std::vector<std::pair<const char*, Point>>& pictures,
                    const Rule& rule = {}) {
  Universe universe({}, {.rule = rule});
  for (const auto& [picture, corner] : pictures)
    universe.paste(Board::from_text(picture), corner, PasteMode::bit_or);
  return universe;
}

Identification identified(const char* picture, const IdentifyOptions& options = {}) {
  return identify(plane_with({{picture, {}}}), options);
}

Counts counts_of(const Identification& found) {
  Counts counts;
  for (const auto& [object, count] : found.objects) counts[object.apgcode] = count;
  return counts;
}

TEST(Identify, KnowsTheFamousMethuselahs) {
  const Identification found = identified(r_pentomino);
  EXPECT_EQ(found.lifespan, 1103);
  EXPECT_EQ(found.population, 116);
  EXPECT_EQ(counts_of(found), (Counts{{"xs4_33", 8},
                                      {"xq4_153", 6},
                                      {"xs6_696", 4},
                                      {"xp2_7", 4},
                                      {"xs5_253", 1},
                                      {"xs6_356", 1},
                                      {"xs7_2596", 1}}));
  EXPECT_EQ(found.objects.at(1), (ObjectCount{{"xq4_153", 4, {1, 1}}, 6}));
  EXPECT_FALSE(found.whole);

  EXPECT_EQ(identified(".#..... ...#... ##..###").lifespan, 5206);
  EXPECT_EQ(identified("......#. ##...... .#...###"), (Identification{.outcome = Ended::settled,
                                                                      .lifespan = 130,
                                                                      .whole = Periodic{"xs0_0"},
                                                                      .generation = 130}));
}

TEST(Identify, GivesTheCodeOfAWholeInEveryPhaseAndOrientation) {
  const std::pair<const char*, Periodic> known[] = {
      {"## ##", {"xs4_33"}},
      {"##.. #.#. ..#. ..##", {"xs7_178c"}},
      {"###", {"xp2_7", 2}},
      {"..#....#.. ##.####.## ..#....#..", {"xp15_4r4z4r4", 15}},
      {south_east_glider, {"xq4_153", 4, {1, 1}}},
      {westward_spaceship, {"xq4_6frc", 4, {-2, 0}}}};
  for (auto [picture, expected] : known) {
    Board cells = Board::from_text(picture);
    for (int turn = 0; turn < 8; ++turn) {
      Universe universe(CellSet(cells, {1'000'000'000'000'000'000, -77}));
      universe.step(turn);
      const Identification found = identify(universe);
      EXPECT_EQ(found.lifespan, 0) << picture;
      EXPECT_EQ(found.whole, expected) << picture << turn;

      Point& move = expected.displacement;
      cells = turn % 2 == 0 ? transposed(cells) : flipped(cells, Flip::left_right);
      move = turn % 2 == 0 ? Point{move.y, move.x} : Point{-move.x, move.y};
    }
  }
}

TEST(Identify, SpellsBlanksAsCatagolueDoes) {
  const auto code = [](std::int64_t gap) {
    return objects::apgcode_of(plane_with({{"## ##", {}}, {"## ##", {2 + gap, 0}}}));
  };
  EXPECT_EQ(code(1), "xs8_rr");
  EXPECT_EQ(code(30), "xs8_33yq33");
  EXPECT_EQ(code(39), "xs8_33yz33");
  EXPECT_EQ(code(40), "xs8_33yz033");
  EXPECT_EQ(code(41), "xs8_33yzw33");
  EXPECT_EQ(code(42), "xs8_33yzx33");
  EXPECT_EQ(code(43), "xs8_33yzy033");
}

TEST(Identify, NamesWhatIsTooLargeByItsKind) {
  const Universe apart =
      plane_with({{"###", {}}, {"..#....#.. ##.####.## ..#....#..", {300, 300}}});
  EXPECT_EQ(identify(apart).whole, (Periodic{"ov_p30", 30}));
  EXPECT_THAT(objects::apgcode_of(apart), testing::StartsWith("xp30_"));
}

TEST(Identify, TurnsObjectsOnlyAsTheRuleAllows) {
  // No birth here ever happens beside a beehive, but it tells rows from columns.
  Rule::Table table = Rule().table();
  table.set(0b111'000'111);
  const auto code = [&](const char* picture) {
    return objects::apgcode_of(plane_with({{picture, {}}}, Rule(table)));
  };
  EXPECT_EQ(code(".#. #.# #.# .#."), "xs6_696");
  EXPECT_EQ(code(".##. #..# .##."), "xs6_2552");
}

TEST(Identify, SeparatesWhatNeedsNoHelp) {
  EXPECT_EQ(counts_of(identified("##.## ##.##")), (Counts{{"xs4_33", 2}}));
  EXPECT_EQ(counts_of(identified("#..# #### .... #### #..#")), (Counts{{"xs12_raar", 1}}));
  EXPECT_EQ(counts_of(identified("..###.. ....... #.....# #.....# #.....# ....... ..###..")),
            (Counts{{"xp2_7", 4}}));
  EXPECT_EQ(counts_of(identified("##.. ##.. ..## ..##")), (Counts{{"xp2_318c", 1}}));
  const Identification flotilla =
      identify(plane_with({{south_east_glider, {}}, {south_east_glider, {5, 0}}}));
  EXPECT_EQ(counts_of(flotilla), (Counts{{"xq4_153", 2}}));
  EXPECT_EQ(flotilla.whole.value_or(Periodic{}).displacement, Point(1, 1));
}

TEST(Identify, FollowsSpaceshipsThatMeetMuchLater) {
  // A block far down the glider's way, and two gliders head on.
  for (const char* other : {"## ##", "### #.. .#."}) {
    const Universe universe = plane_with({{south_east_glider, {}}, {other, {3000, 3000}}});
    const Identification found = identify(universe);
    EXPECT_GT(found.lifespan, 5900);
    Universe later = universe.copy();
    later.step(found.generation);
    EXPECT_EQ(counts_of(identify(later)), counts_of(found));
    EXPECT_EQ(identify(universe, {.max_steps = 5000}).outcome, Ended::step_limit);
  }
  const std::int64_t far = std::int64_t{1} << 56;
  EXPECT_EQ(
      identify(plane_with({{south_east_glider, {}}, {"## ##", {far, far}}}), {.max_steps = 99})
          .outcome,
      Ended::step_limit);
}

TEST(Identify, ASpaceshipThatPassesByHasNotMetAnything) {
  int passed = 0;
  for (int side = 3; side < 9; ++side) {
    const Universe start = plane_with({{south_east_glider, {}}, {"## ##", {500 + side, 500}}});
    Universe stepped_past = start.copy();
    stepped_past.step(4000);
    const bool passes =
        stepped_past.cells() ==
        plane_with({{south_east_glider, {1000, 1000}}, {"## ##", {500 + side, 500}}}).cells();
    EXPECT_EQ(identify(start).lifespan == 0, passes) << side;
    passed += passes ? 1 : 0;
  }
  EXPECT_THAT(passed, testing::AllOf(testing::Gt(0), testing::Lt(6)));
}

TEST(Identify, SaysWhatItSawAtALimit) {
  const Identification early = identified(r_pentomino, {.max_steps = 1102});
  EXPECT_EQ(early,
            (Identification{.outcome = Ended::step_limit, .generation = 1102, .population = 118}));
  EXPECT_EQ(identified(r_pentomino, {.max_steps = 1103}).lifespan, 1103);

  // This grows into a block-laying switch engine.
  const Identification puffer = identified("###.# #.... ...## .##.# #.#.#", {.max_steps = 9000});
  EXPECT_EQ(puffer.outcome, Ended::step_limit);
  EXPECT_EQ(puffer.growth, (LinearGrowth{144, 16}));

  const Identification chaos =
      identify(plane_with({{r_pentomino, {}}}, Rule::parse("B23/S23")), {.max_growth = 500});
  EXPECT_EQ(chaos.outcome, Ended::growth_limit);
  EXPECT_GT(chaos.population, 505);
  EXPECT_FALSE(chaos.lifespan || chaos.growth);
}

TEST(Identify, KeepsToItsLimitsWhileItWatchesAndSeparates) {
  // Two spaceships that collide and explode, within the long watch from generation 4096.
  Universe colliding({}, {.rule = Rule::parse("B2/S")});
  colliding.paste(Board::from_text("#..# .##."), {});
  colliding.paste(Board::from_text(".##. #..#"), {1, 9001});
  const Identification found = identify(colliding, {.max_growth = 1000});
  EXPECT_EQ(found.outcome, Ended::growth_limit);
  EXPECT_LT(found.population, 20'000);

  const Universe frozen(CellSet(soup({300, 300})),
                        {.rule = Rule::parse("B/S012345678"), .max_memory = 8 << 20});
  EXPECT_THAT([&] { identify(frozen); }, fails_with(ErrorCode::memory_limit, "separating"));
}

TEST(Identify, StopsWhenItIsToldTo) {
  const IdentifyOptions endless{UINT64_MAX, UINT64_MAX,
                                [](std::uint64_t /*generation*/) { return false; }};
  EXPECT_EQ(identified("###.# #.... ...## .##.# #.#.#", endless), Identification{});
}

TEST(Identify, RefusesWhatItCannotDo) {
  EXPECT_THAT(
      [] {
        identify(Universe({}, {.bounds = {{8, 8}}}));
      },
      fails_with(ErrorCode::invalid_argument, "unbounded plane"));
  const UniverseOptions small{.rule = Rule::parse("B23/S23"), .max_memory = 1 << 18};
  EXPECT_THAT(
      [&] {
        identify(Universe(CellSet(Board::from_text(r_pentomino)), small),
                 {.max_growth = UINT64_MAX});
      },
      fails_with(ErrorCode::memory_limit, "over the memory limit"));
  EXPECT_THAT(
      [] {
        objects::apgcode_of(plane_with({{"## #.", {}}}));
      },
      fails_with(ErrorCode::invalid_argument, "at generation 1"));
}

TEST(Identify, WritesSpeedsAsPlayersDo) {
  EXPECT_EQ(describe_speed({"", 4, {1, -1}}), "c/4 diagonal");
  EXPECT_EQ(describe_speed({"", 4, {0, -2}}), "c/2 orthogonal");
  EXPECT_EQ(describe_speed({"", 5, {2, 0}}), "2c/5 orthogonal");
  EXPECT_EQ(describe_speed({"", 6, {-1, 2}}), "(2,1)c/6");
  EXPECT_EQ(describe_speed({"", 1, {1, 0}}), "c orthogonal");
  EXPECT_EQ(describe_speed({"", 2, {}}), "");
}

// ---- Against brute force ----

/// Whether the universe has only its final objects. Far in the future, what is still near the start
/// stays, and the rest shows its velocity by where it is. All of it, moved back, must be here now.
bool is_final(const Universe& now, const Universe& future) {
  const auto wait = static_cast<std::int64_t>(future.generation() - now.generation());
  const auto back = [&](std::int64_t at) {
    return at - std::llround(4.0 * static_cast<double>(at) / static_cast<double>(wait)) * wait / 4;
  };
  bool all_are_here = now.population() == future.population();
  future.live_cells([&](Point cell) {
    all_are_here = all_are_here && now.get({back(cell.x), back(cell.y)});
  });
  return all_are_here;
}

TEST(Identify, AgreesWithBruteForceOnSmallSoups) {
  constexpr std::uint64_t wait = 60'000;  // Every period that is met divides it.
  const Counts populations{{"xp2_7", 3}, {"xp2_7e", 6}, {"xq4_153", 5}};
  int with_gliders = 0;
  for (std::uint64_t index = 0; index < 3000; ++index) {
    SCOPED_TRACE(index);
    Universe now(CellSet(soup({5 + index % 2, 5}, {.seed = 18, .index = index})));
    const Identification found = identify(now);
    ASSERT_TRUE(found.lifespan);
    Universe future = now.copy();
    future.step(wait);
    const auto is_final_at = [&](std::uint64_t generation) {
      future.step(generation - now.generation());
      now.step(generation - now.generation());
      return is_final(now, future);
    };
    if (found.generation > 0) {
      ASSERT_FALSE(is_final_at(found.generation - 1));
    }
    for (const std::uint64_t later : {0, 1, 2, 7, 100})
      ASSERT_TRUE(is_final_at(found.generation + later));

    std::uint64_t cells = 0;
    bool is_steady = true;
    for (const auto& [object, count] : found.objects) {
      const std::string& code = object.apgcode;
      is_steady = is_steady && (object.period == 1 || populations.contains(code));
      if (is_steady)
        cells += count * (object.period == 1 ? std::stoull(code.substr(2)) : populations.at(code));
    }
    if (is_steady) {
      ASSERT_EQ(cells, now.population());
    }
    with_gliders += counts_of(found).contains("xq4_153") ? 1 : 0;
  }
  EXPECT_GT(with_gliders, 200);
}

// ---- Censuses ----

std::vector<Point> small_soup(std::uint64_t index) {
  const Board board = soup({8, 8}, {.index = index});
  const LiveCells cells = live_cells(board);
  return {cells.begin(), cells.end()};
}

/// From identify(), one soup at a time.
objects::Tally tally_singly(const Rule& rule, const IdentifyOptions& limits, std::uint64_t count) {
  objects::Tally sum;
  for (std::uint64_t index = 0; index < count; ++index) {
    const Identification found =
        identify(Universe(CellSet(soup({8, 8}, {.index = index})), {.rule = rule}), limits);
    objects::Tally one;
    one.soups = 1;
    for (const ObjectCount& counted : found.objects)
      one.objects[counted.object.apgcode] = {counted, index};
    if (found.lifespan) one.longest_lived = {{index, *found.lifespan}};
    one.undecided = found.lifespan ? 0 : 1;
    sum.add(one);
  }
  return sum;
}

TEST(Census, AgreesWithIdentify) {
  for (const char* rule : {"B3/S23", "B36/S23", "B36/S125", "B2-a/S12", "B2/S34H"}) {
    const IdentifyOptions limits{.max_steps = 2000, .max_growth = 2000};
    objects::Census census({.rule = Rule::parse(rule)}, limits, small_soup);
    const std::vector<objects::UndecidedSoup> undecided = census.add_soups(0, 150).undecided;
    objects::Tally tally = census.tally();
    EXPECT_EQ(std::exchange(tally.first_undecided, {}), undecided);
    EXPECT_EQ(tally, tally_singly(Rule::parse(rule), limits, 150)) << rule;
  }
}

using CensusKernel = EveryKernel;
LANELIFE_FOR_EVERY_KERNEL(CensusKernel);

TEST_P(CensusKernel, DependsNeitherOnThreadsNorOnHowItIsSplit) {
  const IdentifyOptions limits{.max_steps = 301};
  objects::Census whole({}, limits, small_soup);
  whole.add_soups(0, 300);
  objects::Census split({.kernel = GetParam(), .threads = 3}, limits, small_soup);
  split.add_soups(101, 199);
  split.add_soups(0, 101);
  EXPECT_GT(whole.tally().undecided, 10);
  EXPECT_EQ(split.tally(), whole.tally());
}

TEST(Census, ListsTheSoupsThatItWasToldToGiveUp) {
  bool is_over = false;
  objects::Census census(
      {}, {}, small_soup,
      {[&](std::uint64_t started) { return !(is_over = started == 50); }, [&] { return is_over; }});
  const objects::Census::Round round = census.add_soups(0, 1000);
  EXPECT_EQ(round.soups, 50);
  EXPECT_EQ(census.tally().soups, 50);
  ASSERT_FALSE(round.undecided.empty());
  EXPECT_EQ(round.undecided.front().limit, objects::UndecidedSoup::Limit::interrupted);
}

TEST(Census, ReachesTheLastIndex) {
  objects::Census census({}, {}, [](std::uint64_t /*index*/) {
    return std::vector<Point>{{0, 0}, {1, 0}, {2, 0}};
  });
  census.add_soups(UINT64_MAX, 1);
  EXPECT_EQ(census.tally().sorted_objects().at(0),
            (objects::SampledCount{{{"xp2_7", 2}, 1}, UINT64_MAX}));
}

TEST(Census, GivesUpOnlyTheSoupsThatDoNotFitAlone) {
  objects::Census roomy({}, {}, small_soup);
  objects::Census cramped({.max_memory = 150'000}, {}, small_soup);
  objects::Census starved({.max_memory = 12'000}, {}, small_soup);
  for (objects::Census* census : {&roomy, &cramped, &starved}) census->add_soups(0, 100);
  EXPECT_EQ(cramped.tally().objects, roomy.tally().objects);
  const objects::Tally tally = starved.tally();
  EXPECT_EQ(tally.soups, 100);
  EXPECT_THAT(tally.undecided, testing::AllOf(testing::Gt(0), testing::Lt(100)));
  EXPECT_EQ(tally.first_undecided.at(0).limit, objects::UndecidedSoup::Limit::memory);
}

}  // namespace
}  // namespace lanelife::test
