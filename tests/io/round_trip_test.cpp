#include <lanelife/soup.hpp>
#include <lanelife/universe.hpp>

#include "io/support.hpp"

namespace lanelife::io {
namespace {

Pattern advanced(Pattern pattern, std::uint64_t generations) {
  Universe universe(
      pattern.cells,
      {.rule = pattern.rule, .bounds = pattern.bounds, .generation = pattern.generation});
  universe.step(generations);
  pattern.cells = universe.cells();
  pattern.generation = universe.generation();
  return pattern;
}

class RoundTrip : public testing::TestWithParam<const char*> {
 protected:
  static Pattern reloaded(const Pattern& pattern) {
    return parse(written(pattern, format_for(std::string("file") + GetParam())));
  }
};

TEST_P(RoundTrip, KeepsSoupsAroundEveryByteAndWordBoundary) {
  for (const int width : {1, 7, 8, 9, 63, 64, 65, 128, 129, 600'001}) {
    const Bounds bounds{{width, 3}};
    const Pattern pattern{.cells = CellSet(soup(bounds.size), bounds.box().corner()),
                          .bounds = bounds};
    EXPECT_EQ(reloaded(pattern), pattern) << width;
  }
}

TEST_P(RoundTrip, KeepsEveryKindOfBoundsWithAndWithoutCells) {
  for (const Bounds& bounds : {Bounds{}, Bounds{{9, 12}}, Bounds{{9, 12}, Edges::dead()},
                               Bounds{{0, 12}}, Bounds{{9, 0}, Edges::dead()}}) {
    for (const CellSet& live : {CellSet(), glider({2, -6})}) {
      const Pattern pattern{
          .cells = live, .bounds = bounds, .generation = UINT64_MAX, .name = "\u00C9"};
      EXPECT_EQ(reloaded(pattern), pattern) << written(pattern, Format::rle);
    }
  }
}

TEST_P(RoundTrip, KeepsTheFarthestPositions) {
  const Pattern pattern{.cells = glider({-max_coordinate, max_coordinate - 2})};
  EXPECT_EQ(reloaded(pattern), pattern);
}

TEST_P(RoundTrip, ACommentNeverBecomesAHeaderOrCells) {
  const Pattern pattern = reloaded(
      {.cells = glider(), .name = "a\nx = 1, y = 1\ro!", .comments = {"#CXRLE Gen=9", "1 1"}});
  EXPECT_EQ(pattern, (Pattern{.cells = glider(),
                              .name = "a",
                              .comments = {"x = 1, y = 1", "o!", "#CXRLE Gen=9", "1 1"}}));
}

TEST_P(RoundTrip, AResumedRunEqualsAnUninterruptedOne) {
  for (const Bounds& bounds : {Bounds{}, Bounds{{70, 21}}, Bounds{{70, 21}, Edges::dead()}}) {
    const Pattern start{.cells = CellSet(soup({30, 15}), {3, -9}), .bounds = bounds};
    const Pattern uninterrupted = advanced(start, 60);
    EXPECT_GT(uninterrupted.cells.population(), 0U);
    EXPECT_EQ(advanced(reloaded(advanced(start, 23)), 37), uninterrupted);
  }
}

TEST(LongSides, AreWrittenOnlyIfTheyCanBeReadBack) {
  const Pattern longest = parse("#Life 1.06\n0 0\n4611686018427387903 4611686018427387903\n");
  for (const Format format : {Format::rle, Format::macrocell}) {
    EXPECT_EQ(parse(written(longest, format)), longest);
    for (const std::string ends : {"-1 0\n4611686018427387903 0", "0 -1\n0 4611686018427387903"}) {
      const Pattern pattern = parse("#Life 1.06\n" + ends + "\n");
      EXPECT_EQ(error_from([&] { written(pattern, format); }),
                "the pattern passes 2^62 cells a side");
    }
  }
}

TEST_P(RoundTrip, CellsOutsideTheBoundsAreNotWritten) {
  EXPECT_EQ(error_from([] {
              reloaded({.cells = glider(), .bounds = {{2, 2}}});
            }),
            "the 3x3 pattern does not fit the 2x2 bounds");
}

INSTANTIATE_TEST_SUITE_P(Formats, RoundTrip, testing::Values(".rle", ".pbm", ".mc", ".png"),
                         [](const auto& test) { return test.param + 1; });

}  // namespace
}  // namespace lanelife::io
