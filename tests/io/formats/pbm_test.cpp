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
