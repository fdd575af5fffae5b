#include <algorithm>

#include <lanelife/soup.hpp>

#include "io/support.hpp"

namespace lanelife::io {
namespace {

/// A leaf, then a node of each level to `top`. Each 'n' of `quarters` is the node before.
std::string tower(const std::string& leaf, int top, std::string_view quarters) {
  std::string file = "[M2]\n" + leaf + "\n";
  for (int level = 4; level <= top; ++level) {
    file += std::to_string(level);
    for (const char quarter : quarters)
      file += " " + std::to_string(quarter == 'n' ? level - 3 : 0);
    file += "\n";
  }
  return file;
}

// Every later release must open these bytes.
TEST(Macrocell, StoredFormatIsPinned) {
  const Pattern pattern{.cells = glider({-1, 1}),
                        .bounds = {{10, 8}, Edges::dead()},
                        .generation = 12,
                        .name = "Glider"};
  const std::string file =
      "[M2] (lanelife)\n#R B3/S23:P10,8\n#G 12\n#N Glider\n$$.......*$\n*$.*$**$\n4 0 0 1 2\n";
  EXPECT_EQ(written(pattern, Format::macrocell), file);
  EXPECT_EQ(parse(file), pattern);
}

TEST(Macrocell, ReadsFilesAsPeopleSaveThem) {
  for (const char* file :
       {"[M2]\n.*$..*$***\n4 0 0 0 1",
        "\xEF\xBB\xBF\r\n[m2] (golly 3.3)\r\n#r Life\r\n\r\n  .*$..*$***$ \r\n 4  0 0 0\t1 \r\n"}) {
    EXPECT_EQ(parse(file), Pattern{.cells = glider({0, 1})}) << file;
  }
  EXPECT_EQ(parse("The smallest spaceship\n[M2]\n.*$..*$***\n4 0 0 0 1"),
            (Pattern{.cells = glider({0, 1}), .comments = {"The smallest spaceship"}}));
}

TEST(Macrocell, ReadsTwoStatesInTheFormOfMany) {
  const std::string above = "1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 0 0 0 5\n4 0 0 0 6\n";
  EXPECT_EQ(parse("[M2]\n1 0 1 0 0\n" + above).cells, glider({4, 5}));
  const std::string history = "[M2]\n#R LifeHistory\n";
  EXPECT_EQ(parse(history + "1 0 1 0 0\n" + above).cells, glider({4, 5}));
  EXPECT_EQ(
      parse_with_warning(history + "1 2 3 4 0\n" + above, "in:3:1: the marks of a History").cells,
      glider({4, 5}));
  const Pattern super =
      parse_with_warning("[M2]\n#R B36/S23Super\n1 24 25 8 0\n" + above, "in:3:1: the marks");
  EXPECT_EQ(super, (Pattern{.cells = glider({4, 5}), .rule = Rule::parse("B36/S23")}));
  expect_error("[M2]\n1 0 2 0 0\n", "in:2:1: state 2 belongs to a pattern with more than two");
  expect_error("[M2]\n#R LifeHistory\n1 0 6 0 0\n", "in:3:1: state 6");
}

TEST(Macrocell, EqualSquaresAreWrittenOnce) {
  const Pattern pattern = parse(tower("*$", 9, "nnnn"));
  EXPECT_EQ(pattern.cells.population(), 64U * 64);
  EXPECT_EQ(std::ranges::count(written(pattern, Format::macrocell), '\n'), 3 + 7);
}

TEST(Macrocell, ErrorsGiveTheLineTheColumnAndTheCause) {
  expect_error("[M2]\n.*o$\n", "in:2:3: expected '.', '*' or '$', found 'o'");
  expect_error("[M2]\n........*$\n", "in:2:9: the leaf is larger than 8x8");
  expect_error("[M2]\n$$$$$$$$*\n", "in:2:9: the leaf is larger than 8x8");
  expect_error("[M2]\n* *\n", "in:2:3: expected the end of the line");
  expect_error("[M2]\n*$\n4 0 0 1", "in:3:8: expected a node, found the end of the line");
  expect_error("[M2]\n*$\n4 0 0 0 1 1", "in:3:11: expected the end of the line");
  expect_error("[M2]\n*$\n4 0 0 0 2", "in:3:1: node 2 is not an earlier node of level 3");
  expect_error("[M2]\n*$\n5 0 0 0 1", "in:3:1: node 1 is not an earlier node of level 4");
  expect_error("[M2]\n64 0 0 0 0", "in:2:1: the level must be from 1 to 63");
  expect_error("[M2]\n#G 18446744073709551616\n", "in:2:4: the generation must be from 0 to");
  expect_error("[M2]\n#FRAMES 2 0 1^1\n", "in:2:1: this is a timeline");
  expect_error("[M2]\n#R Life:T4,4\n*$\n4 1 0 0 1", "in:4:1: the 9x9 pattern does not fit");
  parse_with_warning("[M2]\n*$\n**$\n4 2 0 0 0\n", "in:4:1: node 1 is not part of the last one");
}

// Any of these would outlast the test if its nodes were visited one by one.
TEST(Macrocell, TheWorkFollowsTheLiveCellsAndIsRefusedInAdvance) {
  EXPECT_EQ(parse(tower("$", 63, "nnnn")), Pattern{});
  EXPECT_EQ(parse(tower("*", 63, "000n")).cells,
            cells("#", {max_coordinate - 7, max_coordinate - 6}));
  expect_error(tower("*", 62, "nnnn"),
               "in:61:1: the 4611686018427387897x4611686018427387897 pattern needs more than");
  expect_error(tower("*", 63, "n00n"), "in:62:1: the pattern passes 2^62 cells a side");
  expect_error(tower("*", 63, "n000"), "in:62:1: a cell would lie 2^62 or more");
}

TEST(Macrocell, SaysInAdvanceThatATreeIsForHashLife) {
  expect_cause(tower("*", 40, "nnnn"), "memory limit of 1 GiB; HashLife, as in Golly", 1 << 30);
  // A million cells on a diagonal load in 32 MiB, but each then needs a patch.
  std::string diagonal = "[M2]\n*$\n";
  for (int level = 4; level <= 26; ++level) {
    const std::string node = std::to_string(level - 3);
    diagonal += std::to_string(level) + " " + node + " 0 0 " + (level > 6 ? node : "0") + "\n";
  }
  const Pattern pattern = parse_with_warning(
      diagonal, "in:25:1: the tree expands to about 2 GiB when it is run; HashLife");
  EXPECT_EQ(pattern.cells.population(), 1 << 20);
}

TEST(Macrocell, TakesTheSmallerOfABoardAndRuns) {
  const std::string dense = tower("*$*$*$*$*$*$*$*$", 11, "nnnn");
  EXPECT_EQ(parse(dense, {.max_memory = 512 << 10}).cells.population(), 256U * 2048);
  expect_error(dense, "in:10:1: the 2041x2048 pattern needs 512 KiB", {.max_memory = 511 << 10});

  const std::string diagonal = tower("*", 16, "n00n");
  EXPECT_EQ(parse(diagonal, {.max_memory = 256 << 10}).cells.population(), 8192U);
  expect_error(diagonal, "in:15:1: the 65529x65529 pattern needs 256 KiB",
               {.max_memory = 255 << 10});
}

TEST(Macrocell, ATreeLargerThanTheMemoryLimitIsWrittenWhole) {
  const Pattern pattern{.cells = CellSet(soup({300, 3000}), {-77, -1001})};  // 14,000 leaves.
  std::ostringstream stream;
  write(stream, pattern, Format::macrocell, {.max_memory = 16 << 10});
  EXPECT_EQ(parse(stream.str()), pattern);
}

TEST(Macrocell, ARunTooLongForATreeIsNotWritten) {
  const Pattern line = parse("1000000000000000o!");
  EXPECT_TRUE(error_from([&] {
                written(line, Format::macrocell);
              }).starts_with("the macrocell tree needs"));
}

}  // namespace
}  // namespace lanelife::io
