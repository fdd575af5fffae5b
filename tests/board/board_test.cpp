#include "support/boards.hpp"

namespace lanelife::test {
namespace {

TEST(Board, PacksTheLowestBitFirst) {
  Board board({70, 2});
  board.set({1, 0});
  board.set({65, 1});
  EXPECT_THAT(std::vector(board.data(), board.data() + 4), testing::ElementsAre(2, 0, 0, 2));
  EXPECT_TRUE(board.get({65, 1}));
  board.set({65, 1}, false);
  EXPECT_FALSE(board.get({65, 1}));
}

TEST(Board, HoldsMoreThanTwoToThe32Cells) {
  for (const Size size : {Size{65600, 65600}, Size{(std::int64_t{1} << 32) + 70, 1}}) {
    Board board(size);
    const Point last{size.width - 1, size.height - 1};
    board.set(last);
    EXPECT_TRUE(board.get(last));
    EXPECT_EQ(bounding_box(board), Box::at(last, {1, 1}));
  }
}

TEST(Board, RefusesBadSizesBeforeAllocating) {
  EXPECT_THAT([] { Board({0, 5}); }, fails_with(ErrorCode::invalid_argument, "not 0x5"));
  EXPECT_THAT([] { Board({5, -1}); }, fails_with(ErrorCode::invalid_argument, "not 5x-1"));
  EXPECT_THAT([] { Board({INT64_MAX, 1}); }, fails_with(ErrorCode::invalid_argument, "2^62"));
  EXPECT_THAT(
      [] {
        Board({max_coordinate, max_coordinate});
      },
      fails_with(ErrorCode::memory_limit, "more than 16 EiB"));
  EXPECT_THAT(
      [] {
        Board({8192, 8192}, 1 << 20);
      },
      fails_with(ErrorCode::memory_limit, "needs 8 MiB, over the memory limit of 1 MiB"));
}

TEST(Board, RefusesCellsOffIt) {
  Board board({3, 2});
  for (const Point cell : {Point{-1, 0}, Point{3, 0}, Point{0, -1}, Point{0, 2}}) {
    EXPECT_THAT([&] { board.set(cell); }, fails_with(ErrorCode::invalid_argument, "off the 3x2"));
    EXPECT_THAT([&] { (void)board.get(cell); }, fails_with(ErrorCode::invalid_argument, "off"));
  }
}

TEST(Board, ReadsTextAndIndicesAndPrints) {
  const Board glider = Board::from_indices({3, 3}, {1, 5, 6, 7, 8});
  EXPECT_EQ(to_string(glider), ".#.\n..#\n###\n");
  EXPECT_EQ(Board::from_text("\r\n  .#\r\n  ..#\r\n  ###\r\n"), glider);
  EXPECT_EQ(Board::from_text("010 001 111"), glider);
  EXPECT_THAT([] { Board::from_text(".# .x"); }, fails_with(ErrorCode::parse, "row 2, column 2"));
  EXPECT_THAT([] { Board::from_text(" "); }, fails_with(ErrorCode::parse, "no cells"));
  EXPECT_THAT(
      [] {
        Board::from_indices({3, 3}, {9});
      },
      fails_with(ErrorCode::invalid_argument, "index 9"));
}

TEST(Board, CentresRoundingDown) {
  const Board pattern = Board::from_text("## #.");
  EXPECT_EQ(centred(pattern, {5, 4}), Board::from_text("..... .##.. .#... ....."));
  EXPECT_EQ(bounding_box(centred(pattern, {129, 3})), (Box{63, 0, 64, 1}));
  EXPECT_THAT(
      [&] {
        centred(pattern, {1, 9});
      },
      fails_with(ErrorCode::invalid_argument, "2x2 pattern does not fit a 1x9"));
}

TEST(Board, RotatesLeftAndUp) {
  const Board board = Board::from_text("##... ..#.. ....#");
  EXPECT_EQ(rotated(board, {1, 0}), Board::from_text("#...# .#... ...#."));
  EXPECT_EQ(rotated(board, {0, 1}), Board::from_text("..#.. ....# ##..."));

  const Board wide = soup({131, 3});
  Board expected(wide.size());
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 131; ++x) expected.set({x, y}, wide.get({(x + 61) % 131, (y + 2) % 3}));
  }
  EXPECT_EQ(rotated(wide, {-70, -4}), expected);
}

TEST(Board, EqualityAndHashSeeSizeAndCells) {
  const Board board = soup({100, 7});
  Board changed = board;
  changed.set({99, 6}, !board.get({99, 6}));
  EXPECT_NE(board, changed);
  EXPECT_NE(hash(board), hash(changed));
  EXPECT_NE(Board({3, 4}), Board({4, 4}));
  EXPECT_NE(hash(Board({3, 4})), hash(Board({4, 4})));
}

TEST(BoardView, IgnoresWhatLiesPastTheWidth) {
  const Board board = centred(Board::from_text("#.# .#."), {70, 6});
  const Borrowed borrowed(board);
  EXPECT_EQ(population(borrowed.view()), 3);
  EXPECT_EQ(bounding_box(borrowed.view()), (Box{33, 2, 35, 3}));
  EXPECT_EQ(hash(borrowed.view()), hash(board));
  EXPECT_TRUE(borrowed.view() == board);
  EXPECT_EQ(Board(borrowed.view()).row(0)[1], 0);
  EXPECT_EQ(bounding_box(Borrowed(Board({70, 6})).view()), std::nullopt);
}

TEST(BoardView, RefusesBadMemory) {
  std::vector<std::uint64_t> words(4);
  const auto view = [](std::uint64_t* memory, Size size, std::size_t stride) {
    return [=] { BoardView(memory, size, stride); };
  };
  EXPECT_THAT(view(nullptr, {1, 1}, 1), fails_with(ErrorCode::invalid_argument, "null"));
  EXPECT_THAT(view(words.data(), {65, 1}, 1), fails_with(ErrorCode::invalid_argument, "least 2"));
  EXPECT_THAT(view(words.data(), {1, 9}, SIZE_MAX),
              fails_with(ErrorCode::invalid_argument, "space"));
}

}  // namespace
}  // namespace lanelife::test
