#include <ranges>

#include "support/boards.hpp"

namespace lanelife {
namespace {

using test::Borrowed;
using test::fails_with;

constexpr std::array all_modes{PasteMode::copy, PasteMode::bit_and, PasteMode::bit_or,
                               PasteMode::bit_xor, PasteMode::and_not};

Board pasted_cell_by_cell(const Board& pattern, Board board, Point corner, PasteMode mode) {
  for (std::int64_t y = 0; y < pattern.height(); ++y) {
    for (std::int64_t x = 0; x < pattern.width(); ++x) {
      const bool old = board.get(corner + Point{x, y});
      const bool fresh = pattern.get({x, y});
      const std::array results{fresh, old && fresh, old || fresh, old != fresh, old && !fresh};
      board.set(corner + Point{x, y}, results[static_cast<int>(mode)]);
    }
  }
  return board;
}

TEST(Edit, PasteChangesOnlyThePatternsCells) {
  const Board before = soup({200, 4}, {.seed = 1});
  for (const PasteMode mode : all_modes) {
    for (const int width : {1, 63, 64, 65, 128, 130}) {
      for (const int x : {0, 1, 63, 64, 200 - width}) {
        const Board pattern = soup({width, 2}, {.seed = 2});
        const Borrowed board(before);
        paste(Borrowed(pattern).view(), board.view(), {x, 1}, mode);
        EXPECT_EQ(board.words(),
                  Borrowed(pasted_cell_by_cell(pattern, before, {x, 1}, mode)).words())
            << width << " wide at " << x << " in mode " << static_cast<int>(mode);
      }
    }
  }
}

TEST(Edit, AnOverlappingPatternIsReadFirst) {
  const Board before = soup({200, 6});
  for (const PasteMode mode : all_modes) {
    for (const Point from : {Point{0, 0}, Point{64, 1}}) {
      for (const Point to : {Point{0, 0}, Point{3, 0}, Point{64, 0}, Point{0, 2}, Point{64, 1}}) {
        Board board = before;
        const ConstBoardView part(board.row(from.y) + from.x / 64, {130, 4}, board.stride());
        const Board expected = pasted_cell_by_cell(Board(part), before, to, mode);
        paste(part, board, to, mode);
        EXPECT_EQ(board, expected) << to_string(from) << " to " << to_string(to);
      }
    }
  }
}

TEST(Edit, CropUndoesPaste) {
  const Board pattern = soup({70, 3}, {.seed = 3});
  Board board = soup({200, 9});
  paste(pattern, board, {61, 6});
  EXPECT_EQ(cropped(board, Box::at({61, 6}, pattern.size())), pattern);
}

TEST(Edit, OperatorsFollowTheirTruthTables) {
  const Board a = Board::from_text("0011");
  const Board b = Board::from_text("0101");
  EXPECT_EQ(a & b, Board::from_text("0001"));
  EXPECT_EQ(a | b, Board::from_text("0111"));
  EXPECT_EQ(a ^ b, Board::from_text("0110"));
  EXPECT_EQ(a - b, Board::from_text("0010"));
  EXPECT_EQ(*(~a).data(), 0b0011);
  Board board = a;
  EXPECT_TRUE((board |= b) == (a | b));
  EXPECT_TRUE((board -= a) == (b - a));
  EXPECT_TRUE((board ^= b) == (a & b));
  EXPECT_EQ(population(board &= a ^ b), 0);
}

TEST(Edit, InvertKeepsWhatIsPastTheWidth) {
  const Board cells = soup({70, 3});
  const Borrowed board(cells);
  invert(board.view());
  EXPECT_EQ(population(board.view()), 210 - population(cells));
  EXPECT_EQ(board.words(), Borrowed(~cells).words());
}

TEST(Edit, BadArgumentsChangeNothing) {
  Board board({8, 8});
  const Board block = Board::from_text("## ##");
  const auto refused = [](const char* words) {
    return fails_with(ErrorCode::invalid_argument, words);
  };
  for (const Point corner : {Point{-1, 0}, Point{7, 0}, Point{0, 7}, Point{INT64_MAX, INT64_MIN}}) {
    EXPECT_THAT([&] { paste(block, board, corner); }, refused("does not fit a 8x8 board"));
  }
  EXPECT_THAT([&] { board |= block; }, refused("one size, not 8x8 and 2x2"));
  EXPECT_THAT([&] { cropped(board, {0, 0, 8, 7}); }, refused("goes off the 8x8 board"));
  EXPECT_THAT([&] { cropped(board, {3, 0, 2, 7}); }, refused("is empty"));
  EXPECT_EQ(population(board), 0);
}

static_assert(std::ranges::forward_range<LiveCells> && std::ranges::common_range<LiveCells>);

TEST(LiveCells, ComeInReadingOrder) {
  for (const int width : {1, 63, 64, 65, 192}) {
    for (const double density : {0.0, 0.01, 0.5, 1.0}) {
      const Board board = soup({width, 5}, {.density = density});
      std::vector<Point> expected;
      for (int i = 0; i < 5 * width; ++i) {
        if (board.get({i % width, i / width})) expected.emplace_back(i % width, i / width);
      }
      const Borrowed borrowed(board);
      const LiveCells cells = live_cells(borrowed.view());
      EXPECT_EQ(std::vector(cells.begin(), cells.end()), expected) << width << " at " << density;
    }
  }
}

TEST(LiveCells, CanBeKilledOnTheWay) {
  Board board = soup({100, 4});
  for (const Point cell : live_cells(board)) board.set(cell, false);
  EXPECT_EQ(population(board), 0);
}

}  // namespace
}  // namespace lanelife
