#include "io/support.hpp"

namespace lanelife::io {
namespace {

using namespace std::string_literals;

// Every later release must open these bytes.
TEST(Pbm, StoredFormatIsPinned) {
  const auto expect_pinned = [](const Pattern& pattern, const std::string& file) {
    EXPECT_EQ(parse(file), pattern);
    EXPECT_EQ(written(pattern, Format::pbm), file);
  };
  expect_pinned(
      {.cells = glider({1, -2}),
       .bounds = {{10, 4}, Edges::dead()},
       .generation = 12,
       .name = "Glider",
       .author = "Richard Guy",
       .comments = {"One"}},
      "P4\n#lanelife Rule=B3/S23:P10,4 Pos=-5,-2 Gen=12\n#N Glider\n#O Richard Guy\n#C One\n"
      "10 4\n\x01\x00\x00\x80\x03\x80\x00\x00"s);
  expect_pinned({.cells = glider({-70, 9})},
                "P4\n#lanelife Rule=B3/S23 Pos=-70,9 Gen=0\n3 3\n\x40\x20\xE0");
  expect_pinned({}, "P4\n#lanelife Rule=B3/S23 Pos=0,0 Gen=0\n1 1\n\0"s);
}

TEST(Pbm, AnImageFromElsewhereIsATorus) {
  for (const std::string& file : std::vector<std::string>{
           "P1\n3 3\n0 1 0\n0 0 1\n1 1 1\n", "P1 3 3 010001111",
           "\xEF\xBB\xBFP1\r\n# from a paint program\r\n3\t3\r\n010\r\n# row\r\n001\r\n111\r\n\r\n",
           "P4\n3 3\n\x40\x20\xE0", "P4 3#width\n3#height\n\x40\x20\xE0\n",
           "P4\r\n3 3\r\n\x40\x20\xE0",
           "P4\n3 3\n\x5F\x3F\xFF",  // Bits past the width mean nothing.
       }) {
    SCOPED_TRACE(file);
    const Pattern pattern = parse(file);
    EXPECT_EQ(pattern.cells, glider({-1, -1}));
    EXPECT_EQ(pattern.bounds, (Bounds{{3, 3}, Edges::torus()}));
  }
}

TEST(Pbm, BitsMayLookLikeSpacesAndComments) {
  EXPECT_EQ(parse("P4\n8 3\n\n #").cells, cells("....#.#. ..#..... ..#...##", {-4, -1}));
}

TEST(Pbm, AnLfAfterACrIsPixelsIfTheLengthSaysSo) {
  const CellSet expected = cells("....#.#. ##......", {-4, -1});
  for (const char* file :
       {"P4\r8 2\r\n\xC0", "P4 8 2\r\n\xC0", "P4\n8 2\r\n\n\xC0", "P4\r\n8 2\r\n\n\xC0"}) {
    EXPECT_EQ(parse(file).cells, expected) << file;
  }
  EXPECT_EQ(parse_with_warning("P4 8 2\r\n\xC0\n", "in:1:7: the header may end in CR or").cells,
            expected);
  EXPECT_EQ(parse("P5 2 1 15\r\n\1").cells, cells("#", {-1, 0}));
  expect_error("P4\r\n8 2\r\n\xC0", "in: the file is cut off");
}

TEST(Pgm, AGreyAboveHalfOfTheMaximumIsAlive) {
  const Pattern expected{.cells = cells(".# #.", {-1, -1}), .bounds = {{2, 2}}};
  for (const std::string& file :
       {"P2 2 2 1 0 1 1 0"s, "P2\n2 2\n255\n127 128\n255 0\n"s, "P5 2 2 255\n\x7F\x80\xFF\0"s,
        "P5\n2 2\n1000\n\x01\xF4\x01\xF5\x03\xE8\0\xFF"s}) {
    EXPECT_EQ(parse(file), expected) << file;
  }
  EXPECT_EQ(parse("P2 2 2 9 9 0 0 9", {}, Interpretation().set_invert(true)), expected);
  EXPECT_EQ(
      warnings_of("P2 2 1 255 0 1"),
      "in:1:4: the cells' colours are all on one side of middle grey, so every cell is dead\n");
  expect_error("P2 1 1 0 0", "in:1:8: the maximum is 0");
  expect_error("P2 1 1 65536 0", "in:1:8: the maximum is too large");
  expect_error("P2 1 1 7 8", "in:1:10: the grey is too large");
  expect_error("P2 1 1 7 -1", "in:1:10: expected a grey, found '-'");
  expect_error("P5 1 1 7\n\x08", "in: a grey is above the header's maximum");
  expect_error("P5 1 1 256\n\1", "in: the file is cut off");
}

TEST(Pbm, WarnsOfASecondImage) {
  EXPECT_EQ(parse_with_warning("P1 1 1 1\nP1 1 1 0\n", "in:1:4: the file has more images").cells,
            cells("#"));
}

TEST(Pbm, ErrorsGiveTheLineTheColumnAndTheCause) {
  expect_error("P4", "in:1:3: expected the width and a space, found the end of the file");
  expect_error("P4\n0 3\n", "in:2:1: the width is 0");
  expect_error("P4\n3 -3\n", "in:2:3: expected the height and a space, found '-'");
  expect_error("P4\n3 99999999999999999999\n", "in:2:3: the height is too large");
  expect_error("P4\n3 3\n\x40\x20", "in: the file is cut off");
  expect_error("P4\n3 2\n\x40\x20\xE0", "in: the file has more data than its 3x2 image holds");
  expect_error("P1\n2 2\n01\n1", "in:4:2: the file is cut off");
  expect_error("P1\n2 2\n01\n12", "in:4:2: expected 0 or 1, found '2'");
  expect_error("P1\n#lanelife Gen=soon\n1 1\n1", "in:2:15: expected the generation");
}

TEST(Pbm, AGiantHeaderIsRefusedBeforeItsBoardIsAllocated) {
  const std::string file = "P4\n2000000000 2000000000\n\xFF";
  expect_error(file, "in: a 2000000000x2000000000 image needs ");
  // No machine has this board's memory, so any attempt to get it would give another error.
  expect_error(file, "in: the file is cut off", {.max_memory = UINT64_MAX - 1});
}

}  // namespace
}  // namespace lanelife::io
