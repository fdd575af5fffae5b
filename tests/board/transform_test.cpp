#include "support/boards.hpp"

namespace lanelife::test {
namespace {

/// Cell p of the result is cell source(p) of the board.
Board gathered(const Board& board, Size size, const auto& source) {
  Board result(size);
  for (std::int64_t y = 0; y < size.height; ++y) {
    for (std::int64_t x = 0; x < size.width; ++x) result.set({x, y}, board.get(source(x, y)));
  }
  return result;
}

TEST(Transforms, MoveEachCellOfABoard) {
  EXPECT_EQ(turned(Board::from_text("##. ...")), Board::from_text(".# .# .."));
  for (const Size size : {Size{1, 1}, {64, 64}, {130, 3}, {65, 129}}) {
    const Board board = soup(size);
    const Borrowed borrowed(board);
    const ConstBoardView view = borrowed.view();
    const std::int64_t right = size.width - 1;
    const std::int64_t bottom = size.height - 1;
    const Size swapped{size.height, size.width};
    EXPECT_EQ(flipped(view, Flip::left_right), gathered(board, size, [&](auto x, auto y) {
                return Point{right - x, y};
              }));
    EXPECT_EQ(flipped(view, Flip::top_bottom), gathered(board, size, [&](auto x, auto y) {
                return Point{x, bottom - y};
              }));
    EXPECT_EQ(transposed(view), gathered(board, swapped, [&](auto x, auto y) {
                return Point{y, x};
              }));
    EXPECT_EQ(turned(view), gathered(board, swapped, [&](auto x, auto y) {
                return Point{y, bottom - x};
              }));
    EXPECT_EQ(turned(view, 2), turned(turned(view)));
    EXPECT_EQ(turned(view, -1), turned(turned(view, 2)));
    EXPECT_EQ(turned(view, 4), board);
    EXPECT_EQ(rolled(view, {3, -1}), rotated(view, {3, -1}));
  }
}

TEST(Transforms, KeepAPatternsCornerWhetherItIsCrowdedOrScattered) {
  for (const double density : {0.5, 0.001}) {
    Board board = soup({300, 170}, {density});
    board.set({0, 0});
    board.set({299, 169});
    const auto placed = [](const Board& cells) { return CellSet(cells, {-7, 1000}); };
    EXPECT_TRUE(transposed(placed(board)) == placed(transposed(board)));
    for (const Flip flip : {Flip::left_right, Flip::top_bottom}) {
      EXPECT_TRUE(flipped(placed(board), flip) == placed(flipped(board, flip)));
    }
    for (const int turns : {1, 2, 3})
      EXPECT_TRUE(turned(placed(board), turns) == placed(turned(board, turns)));
  }
  EXPECT_EQ(turned(CellSet()).population(), 0U);
  EXPECT_THAT(
      [] {
        turned(CellSet(Board::from_text("###"), {0, max_coordinate - 1}));
      },
      fails_with(ErrorCode::invalid_argument, "2^62"));
}

}  // namespace
}  // namespace lanelife::test
