#include <lanelife/universe.hpp>

#include "io/support.hpp"

namespace lanelife::io {
namespace {

std::string glider_file(const std::string& header) { return header + "\nbo$2bo$3o!\n"; }

struct Outcome {
  std::uint64_t generation;
  std::uint64_t population;
  Box box;
};

/// The outcomes are what bgolly 3.3 gives for the same file.
void expect_as_in_golly(const std::string& file, const std::vector<Outcome>& outcomes) {
  const Pattern pattern = parse(file);
  Universe universe(pattern.cells, {.rule = pattern.rule, .bounds = pattern.bounds});
  for (const Outcome& outcome : outcomes) {
    universe.step(outcome.generation - universe.generation());
    EXPECT_EQ(universe.population(), outcome.population) << "generation " << outcome.generation;
    EXPECT_EQ(universe.bounding_box(), outcome.box) << "generation " << outcome.generation;
  }
}

TEST(AsInGolly, ACountBeforeADollarDescendsThatManyRows) {
  expect_as_in_golly("x = 6, y = 16, rule = B3/S23\n2o$2o3$3b3o12$b3o!\n",
                     {{0, 10, {0, 0, 5, 16}}, {1, 10, {0, 0, 4, 17}}});
}

TEST(AsInGolly, AFileWithNoHeaderStartsAtTheOrigin) {
  expect_as_in_golly("b2o$2o$bo!\n", {{0, 5, {0, 0, 2, 2}}, {30, 27, {-13, -3, 2, 3}}});
}

TEST(AsInGolly, ALineOfCellsMayBeVeryLong) {
  std::string file = "x = 23997, y = 1, rule = B3/S23\n";
  for (int blinker = 0; blinker < 4000; ++blinker) file += "3o3b";
  expect_as_in_golly(file + "!\n",
                     {{0, 12'000, {0, 0, 23'996, 0}}, {1, 12'000, {1, -1, 23'995, 1}}});
}

TEST(AsInGolly, PaddingUnderACompactHeaderMovesThePattern) {
  expect_as_in_golly("x=8,y=6,rule=B3/S23\n8b$8b$2b3o3b$\n2bo5b$3bo4b$8b!\n",
                     {{0, 5, {2, 2, 4, 4}}, {12, 5, {-1, -1, 1, 1}}});
}

TEST(AsInGolly, EightNeighboursAreNotCountedAsNone) {
  expect_as_in_golly("x = 4, y = 4, rule = B3/S23\n4o$4o$4o$4o!\n",
                     {{1, 12, {-1, -1, 4, 4}}, {3, 8, {-1, -1, 4, 4}}});
}

TEST(AsInGolly, CellsOnADeadEdgeLiveAndNoneIsBornBeyondIt) {
  expect_as_in_golly("x = 9, y = 6, rule = B3/S23:P9,6\n3o5bo$8bo$8bo3$2b4o!\n",
                     {{0, 10, {-4, -3, 4, 2}}, {1, 8, {-3, -3, 4, 2}}, {4, 4, {-1, 1, 0, 2}}});
}

TEST(AsInGolly, ASmallPatternIsCentredOnItsTorus) {
  expect_as_in_golly("x = 3, y = 3, rule = B3/S23:T11,14\nb2o$2o$bo!\n",
                     {{0, 5, {-1, -1, 1, 1}}, {25, 21, {-5, -1, 5, 6}}});
}

TEST(AsInGolly, AGliderWrapsFromTheLastBitOfTheLastWord) {
  expect_as_in_golly(
      "x = 192, y = 7, rule = B3/S23:T192,7\n2$190bo$191bo$189b3o!\n",
      {{0, 5, {93, -1, 95, 1}}, {6, 5, {-96, 1, 95, 3}}, {16, 5, {-95, -3, -93, 3}}});
}

TEST(AsInGolly, TheHeadersSizeIsCentredOnlyIfItFits) {
  EXPECT_EQ(parse(glider_file("x = 0, y = 0, rule = B3/S23:T9,8")).cells, glider({-4, -4}));
  EXPECT_EQ(parse(glider_file("x = 30, y = 3, rule = B3/S23:T9,8")).cells, glider({-4, -4}));
  EXPECT_EQ(parse(glider_file("x = 3, y = 3, rule = B3/S23:T0,8")).cells, glider({-1, -1}));
  EXPECT_EQ(parse(glider_file("x = 3, y = 30, rule = B3/S23:T0,8")).cells, glider({0, -4}));
}

TEST(Placement, CellsThatAWrongHeaderWouldLoseAreCentred) {
  const std::string file = glider_file("x = 1, y = 1, rule = B3/S23:T4,4");
  EXPECT_EQ(parse_with_warning(file, "in:1:1: the file's size is wrong").cells, glider({-1, -1}));
}

TEST(Placement, NothingIsCropped) {
  expect_error(glider_file("x = 3, y = 3, rule = B3/S23:T2,9"),
               "in:1:1: the 3x3 pattern does not fit the 2x9 bounds");
  expect_error(glider_file("#CXRLE Pos=3,0\nx = 3, y = 3"),
               "in:2:1: the 3x3 pattern does not fit the 8x8 bounds at its position (3, 0)",
               {.size = Size{8, 8}});
}

TEST(Placement, BoundsComeFromTheFirstSourceThatGivesThem) {
  const std::string walled = glider_file("x = 3, y = 3, rule = B3/S23:P8,8");
  const std::string plain = glider_file("x = 3, y = 3");
  const std::string image = "P1 3 3 010 001 111";
  const Bounds torus{{20, 10}, Edges::torus()};

  for (const std::string& file : {walled, plain, image}) {
    const Pattern placed{.cells = glider({-1, -1}), .bounds = torus};
    EXPECT_EQ(parse(file, {.bounds = torus}), placed);
    EXPECT_EQ(parse(file, {.bounds = torus, .size = torus.size}), placed);
    EXPECT_EQ(parse(file, {.bounds = Bounds{}}), Pattern{.cells = glider()});
  }
  EXPECT_EQ(parse(walled, {.size = torus.size}).bounds, (Bounds{torus.size, Edges::dead()}));
  EXPECT_EQ(parse(plain, {.size = torus.size}).bounds, torus);
  EXPECT_EQ(parse(image, {.size = torus.size}).bounds, torus);
  EXPECT_EQ(parse(walled, {.rule = Rule()}).bounds, (Bounds{{8, 8}, Edges::dead()}));

  expect_error(plain, "the size 5x5 disagrees with the rule's bounds, 20x10",
               {.bounds = torus, .size = Size{5, 5}});
  expect_error(plain, "the size 0x5 holds no cells", {.size = Size{0, 5}});
}

TEST(Placement, WhatIsReplacedNeedNotBeSupported) {
  EXPECT_EQ(parse(glider_file("x = 3, y = 3, rule = Nonesuch:P8,8"), {.rule = Rule()}).bounds,
            (Bounds{{8, 8}, Edges::dead()}));
  const std::string odd_edges = glider_file("x = 3, y = 3, rule = B3/S23:Q8,8");
  EXPECT_EQ(parse(odd_edges, {.bounds = Bounds{}}).cells, glider());
  expect_error(odd_edges, "in:1:22: ", {.rule = Rule()});
}

TEST(Placement, MessagesNeverShowAnEndlessSideAsZero) {
  expect_error("o!", "the size 5x5 disagrees with the rule's bounds, the unbounded plane",
               {.bounds = Bounds{}, .size = Size{5, 5}});
  expect_error("3o!", "in:1:1: the 3x1 pattern does not fit a tube of width 2 and endless height",
               {.bounds = Bounds{{2, 0}}});
  expect_error("#Life 1.06\n0 9",
               "in:1:1: the 1x1 pattern does not fit a tube of height 4 and endless width at its "
               "position (0, 9): y runs from -2 to 1",
               {.bounds = Bounds{{0, 4}}});
  EXPECT_EQ(error_from([] { Edges::sphere().require_fit({}); }),
            "twisted or shifted edges need a width and a height, not the unbounded plane");
}

}  // namespace
}  // namespace lanelife::io
