#include "support/boards.hpp"

namespace lanelife::test {
namespace {

std::string digits(const std::vector<std::uint8_t>& counts, std::size_t width) {
  std::string text;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (i != 0 && i % width == 0) text += ' ';
    text += static_cast<char>('0' + counts[i]);
  }
  return text;
}

std::string sum_of_rotations(const Board& board, std::initializer_list<Point> offsets) {
  std::vector<std::uint8_t> sum(16);
  for (const Point offset : offsets) {
    const Board moved = rotated(board, offset);
    for (int i = 0; i < 16; ++i) {
      if (moved.get({i % 4, i / 4})) ++sum[i];
    }
  }
  return digits(sum, 4);
}

TEST(Neighbours, TheClassicFourByFourExample) {
  const Board board = Board::from_indices({4, 4}, {5, 6, 10});
  EXPECT_EQ(sum_of_rotations(board, {{0, -1}, {0, 1}}), "0110 0010 0110 0010");
  EXPECT_EQ(sum_of_rotations(board, {{-1, 0}, {1, 0}}), "0000 1111 0101 0000");
  EXPECT_EQ(sum_of_rotations(board, {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}), "1111 0101 1111 0101");
  EXPECT_EQ(digits(neighbour_counts(board), 4), "1221 1222 1322 0111");
  EXPECT_EQ(
      sum_of_rotations(
          board, {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}),
      "1221 1332 1332 0111");
}

TEST(Neighbours, DeadEdgesAddNothing) {
  EXPECT_EQ(digits(neighbour_counts(Board::from_text("### ### ###"), Edges::dead()), 3),
            "353 585 353");
}

TEST(Neighbours, ATinyTorusCountsCellsMoreThanOnce) {
  EXPECT_EQ(digits(neighbour_counts(Board::from_text("#")), 1), "8");
  EXPECT_EQ(digits(neighbour_counts(Board::from_text("#. ..")), 2), "02 24");
}

}  // namespace
}  // namespace lanelife::test
