#include "io/support.hpp"

namespace lanelife::io {
namespace {

TEST(Mcell, LinesOfCellsJoinAndEveryAgeIsAlive) {
  EXPECT_EQ(
      parse("#MCell 4.20\n#GAME Life\n#RULE 23/36\n#SPEED 20\n#D A glider\n#L .A$2\n#L .C$2aAB"),
      (Pattern{.cells = glider(), .rule = Rule::parse("B36/S23"), .comments = {"A glider"}}));
}

// The corners are where bgolly 3.3 puts them.
TEST(Mcell, ABoardGivesBoundsAndCentresTheCells) {
  const std::string rest = "\n#RULE 23/3\n#L .A$..A$3A";
  EXPECT_EQ(parse("#MCell\n#BOARD 9x8\n#WRAP 1" + rest),
            (Pattern{.cells = glider({-1, -1}), .bounds = {{9, 8}}}));
  EXPECT_EQ(parse("#MCell\n#BOARD 10x7\n#WRAP 0" + rest),
            (Pattern{.cells = glider({-1, -1}), .bounds = {{10, 7}, Edges::dead()}}));
}

TEST(Mcell, OtherFamiliesAreReadOnlyWithTwoStates) {
  const std::string generations = "#MCell\n#GAME Generations\n#RULE ";
  EXPECT_EQ(parse(generations + "23/3/2\n#L .A$..A$3A"), Pattern{.cells = glider()});
  expect_error(generations + "345/2/4\n#L A", "in:3:7: the rule '345/2/4' is a Generations rule");
  expect_error(generations + "345/2/4\n#L AB", "in:4:5: this cell belongs to a pattern with more",
               {.rule = Rule()});
  expect_error("#MCell\n#GAME Margolus", "in:2:1: MCell's family of rules \"Margolus\" is not");
}

TEST(Mcell, WhatIsDamagedOrDroppedIsNamed) {
  expect_error("#MCell\n#L 3A2", "in:2:7: the file is cut off");
  expect_error("#MCell\n#L 3o", "in:2:5: expected a count, '.', 'A' or '$', found 'o'");
  expect_error("#MCell\n#L A$\n3A", "in:3:1: expected a line that starts with '#'");
  expect_error("#MCell\n#BOARD 0x5", "in:2:8: the width must be from 1");
  EXPECT_EQ(
      parse_with_warning("#MCell\n#DIV #SYSTEM,act=1\n#L A", "in:2:1: MCell's diversities").cells,
      cells("#"));
}

}  // namespace
}  // namespace lanelife::io
