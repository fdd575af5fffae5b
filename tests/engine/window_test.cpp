// Windows, edits of areas, copies and changes of rule, against a plain set of cells.
#include <random>
#include <set>

#include "engine/internals.hpp"
#include "engine/world.hpp"
#include "support/boards.hpp"

namespace lanelife::test {
namespace {

/// Of (y, x), so that they are in reading order.
using PlainCells = std::set<std::pair<std::int64_t, std::int64_t>>;

PlainCells plain_cells(const Universe& universe) {
  PlainCells cells;
  universe.cells().for_each_run([&](Point start, std::int64_t length) {
    for (std::int64_t i = 0; i < length; ++i) cells.emplace_hint(cells.end(), start.y, start.x + i);
  });
  return cells;
}

bool is_in_patches(Universe& universe) { return engine::Internals::world(universe).is_sparse(); }

Universe universe_under(const char* rule_string, bool skip_idle = true) {
  const RuleString parsed = RuleString::parse(rule_string);
  return Universe(
      {},
      {.rule = parsed.rule, .bounds = parsed.bounds.value_or(Bounds{}), .skip_idle = skip_idle});
}

void expect_density(const Universe& universe, const PlainCells& cells, Point corner, Size pixels,
                    std::int64_t scale) {
  const std::size_t stride = pixels.width + 3;
  const Box window = Box::at(corner, {pixels.width * scale, pixels.height * scale});
  std::vector<std::int64_t> counts(stride * pixels.height);
  for (const auto& [y, x] : cells) {
    if (window.contains(Point{x, y}))
      ++counts[(y - corner.y) / scale * stride + (x - corner.x) / scale];
  }
  std::vector<std::uint8_t> expected(counts.size(), 77);
  std::vector<std::uint8_t> shades = expected;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (i % stride >= stride - 3) continue;
    expected[i] =
        static_cast<std::uint8_t>((255 * counts[i] + scale * scale - 1) / (scale * scale));
  }
  universe.density(corner, pixels, scale, shades, stride);
  EXPECT_TRUE(shades == expected) << to_string(pixels) << " at " << to_string(corner)
                                  << ", 1:" << scale;
}

void expect_window(const Universe& universe, const PlainCells& cells, Box window) {
  Board expected(window.size());
  std::vector<Point> in_order;
  for (const auto& [y, x] : cells) {
    if (!window.contains(Point{x, y})) continue;
    expected.set(Point{x, y} - window.corner());
    in_order.emplace_back(x, y);
  }
  EXPECT_EQ(universe.cells(window), expected);
  const Borrowed borrowed(~expected);
  universe.cells(window.corner(), borrowed.view());
  EXPECT_TRUE(borrowed.words() == Borrowed(expected).words());

  std::vector<std::uint8_t> bytes(window.size().width * window.size().height, 9);
  std::vector<std::uint8_t> unpacked = bytes;
  universe.cells(window, bytes, window.size().width);
  unpack_bytes(expected, unpacked, window.size().width);
  EXPECT_TRUE(bytes == unpacked);

  std::vector<Point> visited;
  universe.live_cells(window, [&](Point cell) { visited.push_back(cell); });
  EXPECT_TRUE(visited == in_order);
}

TEST(Windows, ShowTheSameCellsOnABoardAndInPatches) {
  std::mt19937_64 random(1);
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
  };
  int in_patches = 0;
  for (const auto& [rule, skips] : {std::pair{"B3/S23", true},
                                    {"B3/S23", false},
                                    {"B3/S23:T2500,333", true},
                                    {"B3/S23:K1301*,300", true},
                                    {"B3/S23:P0,301", true}}) {
    Universe universe = universe_under(rule, skips);
    universe.paste(soup({170, 40}), {-630, -130});
    universe.paste(soup({60, 60}, {.index = 1}), {500, 50});
    universe.step(301);
    universe.fill(Box::at({-40, -40}, {90, 70}));
    in_patches += is_in_patches(universe) ? 1 : 0;
    const PlainCells cells = plain_cells(universe);
    for (const int scale : {1, 2, 3, 4, 7, 8, 15, 16, 24, 33, 64, 200, 4096}) {
      expect_density(universe, cells, {between(-1400, -1300), between(-50, -30)},
                     {2700 / scale + 1, 80 / scale + 1}, scale);
      const Point corner{between(-700, 500), between(-170, 60)};
      expect_density(universe, cells, corner, {between(1, 90), between(1, 40)}, scale);
      expect_window(universe, cells, Box::at(corner, {between(1, 600), between(1, 90)}));
    }
    expect_density(universe, cells, {-17'003, -60}, {2300, 20}, 8);
    expect_window(universe, cells, Box::at({90'000, 90'000}, {3, 3}));
  }
  EXPECT_EQ(in_patches, 3);
}

TEST(Windows, ReachTheEndsOfTheCoordinates) {
  Universe universe;
  universe.set({-max_coordinate, -max_coordinate});
  universe.set({max_coordinate, max_coordinate});
  std::array<std::uint8_t, 9> shades{};
  universe.density({-max_coordinate, -max_coordinate}, {3, 3}, max_coordinate + 1, shades, 3);
  EXPECT_THAT(shades, testing::ElementsAre(1, 0, 0, 0, 1, 0, 0, 0, 0));
  Board corner({2, 2});
  universe.cells({max_coordinate, max_coordinate}, corner);
  EXPECT_EQ(corner, Board::from_text("#. .."));
  int visits = 0;
  universe.live_cells([&](Point /*cell*/) { ++visits; });
  EXPECT_EQ(visits, 2);
  universe.clear(universe.bounds().box());
  EXPECT_EQ(universe.population(), 0U);
}

void paste_plainly(PlainCells& cells, const Board& pattern, Point corner, PasteMode mode) {
  // Bit 2 * cell + pattern, for each mode.
  constexpr std::array results{0b1010, 0b1000, 0b1110, 0b0110, 0b0100};
  for (std::int64_t y = 0; y < pattern.height(); ++y) {
    for (std::int64_t x = 0; x < pattern.width(); ++x) {
      const int was = static_cast<int>(cells.erase({corner.y + y, corner.x + x}));
      if ((results.at(static_cast<int>(mode)) >> (2 * was + int{pattern.get({x, y})}) & 1) != 0) {
        cells.emplace(corner.y + y, corner.x + x);
      }
    }
  }
}

/// Makes the same random edit to both, and returns what the cells should be.
PlainCells edit_both(std::mt19937_64& random, Universe& one, Universe& other) {
  const auto below = [&](int end) { return static_cast<std::int64_t>(random() % end); };
  const Box area = Box::at({below(300) - 200, below(300) - 200}, {1 + below(80), 1 + below(20)});
  const std::int64_t kind = below(7);
  const PasteMode mode = kind < 5 ? static_cast<PasteMode>(kind) : PasteMode::copy;
  const double density = kind < 5 ? 0.3 : kind == 5 ? 0 : 1;
  const Board pattern = soup(area.size(), {density, random()});
  PlainCells expected = plain_cells(other);
  paste_plainly(expected, pattern, area.corner(), mode);
  for (Universe* universe : {&one, &other}) {
    if (kind < 5) universe->paste(pattern, area.corner(), mode);
    if (kind == 5) universe->clear(area);
    if (kind == 6) universe->fill(area);
  }
  return expected;
}

/// Returns how many rounds ended in patches.
int edit_step_and_copy(Universe universe, Universe plain) {
  std::mt19937_64 random(2);
  int in_patches = 0;
  for (int round = 0; round < 42 && !testing::Test::HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const PlainCells expected = edit_both(random, universe, plain);
    EXPECT_TRUE(plain_cells(universe) == expected && plain_cells(plain) == expected);
    EXPECT_EQ(universe.population(), expected.size());
    if (round % 5 == 0) universe = universe.copy();
    const std::uint64_t generations = round == 0 ? 300 : 1 + random() % 30;
    for (Universe* each : {&universe, &plain}) {
      if (round % 14 == 13) each->set_rule(Rule::parse(round == 27 ? "B3/S23" : "B36/S125"));
      each->step(generations);
    }
    if (round % 3 == 0) universe = universe.copy();
    EXPECT_EQ(universe.population(), plain.population());
    EXPECT_EQ(universe.generation(), plain.generation());
    in_patches += is_in_patches(universe) ? 1 : 0;
  }
  return in_patches;
}

TEST(AreaEdits, AgreeWithPlainCellsThroughStepsCopiesAndRules) {
  for (const char* rule : {"B3/S23", "B3/S23:T1500,1401", "B3/S23:P0,1400"}) {
    EXPECT_GT(edit_step_and_copy(universe_under(rule), universe_under(rule, false)), 10) << rule;
  }
}

TEST(AreaEdits, LeaveOutDeadCellsButRefuseLiveOnesBeyondTheBounds) {
  Universe universe = universe_under("B3/S23:T4,4");
  universe.paste(Board::from_text("... .## .#."), {-3, -3});
  const auto outside = fails_with(ErrorCode::invalid_argument, "not all be inside the world, 4x4");
  EXPECT_THAT([&] { universe.paste(Board::from_text("##"), {1, 1}); }, outside);
  EXPECT_THAT([&] { universe.fill({0, 0, 0, 2}); }, outside);
  universe.clear({-1, -9, 99, -2});
  universe.clear({50, 50, 60, 60});
  EXPECT_EQ(universe.cells(universe.bounds().box()), Board::from_text("#... #... .... ...."));
  EXPECT_THAT(
      [&] {
        universe.clear({1, 0, 0, 0});
      },
      fails_with(ErrorCode::invalid_argument, "is empty"));
  EXPECT_THAT(
      [&] {
        universe.paste(Board({1, 1}), {}, static_cast<PasteMode>(9));
      },
      fails_with(ErrorCode::invalid_argument, "no paste mode 9"));
  std::array<std::uint8_t, 3> few{};
  EXPECT_THAT(
      [&] {
        universe.density({}, {2, 2}, 8, few, 2);
      },
      fails_with(ErrorCode::invalid_argument, "too few"));
  EXPECT_THAT(
      [&] {
        universe.density({}, {1, 1}, 0, few, 1);
      },
      fails_with(ErrorCode::invalid_argument, "scale"));
}

TEST(AreaEdits, FarFromABoardTakeLittleMemoryAndHugeOnesAreRefusedAtOnce) {
  Universe universe(CellSet(soup({2048, 2048})), {.max_memory = 32 << 20});
  ASSERT_FALSE(is_in_patches(universe));
  const std::uint64_t alive = universe.population();
  universe.fill(Box::at({1'000'000'000, 0}, {2, 2}));
  EXPECT_THAT(
      [&] {
        universe.fill({0, 0, 1LL << 40, 1LL << 40});
      },
      fails_with(ErrorCode::memory_limit, "the pattern"));
  EXPECT_EQ(universe.population(), alive + 4);
}

TEST(AreaEdits, ASoupPastedOnThePlaneTakesTheMemoryOfABoard) {
  const Board cells = soup({2048, 2048});
  Universe pasted({}, {.max_memory = 2 << 20});
  pasted.paste(cells, {5000, -7000});
  Universe made(CellSet(cells, {5000, -7000}));
  for (Universe* each : {&pasted, &made}) each->step();
  EXPECT_EQ(pasted.population(), made.population());
}

TEST(UniverseCopies, AreApartAndKeepTheirOptions) {
  Universe universe(CellSet(Board::from_text("###")),
                    {.generation = 7, .kernel = "portable", .threads = 2});
  const Universe undo = universe.copy();
  universe.step();
  universe = Universe();
  EXPECT_EQ(undo.bounding_box(), (Box{0, 0, 2, 0}));
  EXPECT_EQ(std::tuple(undo.generation(), undo.kernel(), undo.threads()),
            std::tuple(7U, "portable", 2));
}

TEST(UniverseRules, WakeWhatSleptAndCanChangeTheBounds) {
  Universe universe(CellSet(Board::from_text("## ##")));
  universe.step(100);
  EXPECT_THAT([&] { universe.set_rule(Rule::parse("B0/S")); },
              fails_with(ErrorCode::invalid_argument, "B0"));
  EXPECT_THAT(
      [&] {
        universe.set_rule({}, {{2, 2}});
      },
      fails_with(ErrorCode::invalid_argument, "does not fit"));
  universe.set_rule(Rule::parse("Seeds"));
  universe.step();
  EXPECT_EQ(universe.population(), 8U);
  universe.set_rule(Rule::parse("B0/S"), {{10, 10}});
  universe.step();
  EXPECT_EQ(universe.generation(), 102U);
  EXPECT_EQ(universe.population(), 100U - 32);  // All but the eight and their neighbours.
}

TEST(Settling, TellsAStopFromTheLimit) {
  Universe glider{CellSet(test::glider())};
  const Settled at_limit = settle_or_stop(glider, {100, [](std::uint64_t) { return true; }});
  EXPECT_FALSE(at_limit.cycle || at_limit.stopped);
  const Settled stopped = settle_or_stop(glider, {1ULL << 50, [](std::uint64_t) { return false; }});
  EXPECT_TRUE(!stopped.cycle && stopped.stopped);
  Engine engine({.threads = all_cores});
  Board blinker = centred(Board::from_text("###"), {5, 5});
  EXPECT_EQ(settle_or_stop(engine, blinker, {}).cycle, (Cycle{0, 2}));
}

}  // namespace
}  // namespace lanelife::test
