#include "support/boards.hpp"

namespace lanelife::test {
namespace {

using Runs = std::vector<std::pair<Point, std::int64_t>>;

CellSet from_runs(const Runs& runs, std::uint64_t max_memory = 0) {
  CellSet::Builder builder(max_memory);
  for (const auto& [start, length] : runs) builder.add_run(start, length);
  return std::move(builder).finish();
}

Runs runs_of(const CellSet& cells) {
  Runs runs;
  cells.for_each_run([&](Point start, std::int64_t length) { runs.emplace_back(start, length); });
  return runs;
}

TEST(CellSet, BoardsAndRunsAgree) {
  for (const double density : {0.02, 0.5, 0.99, 1.0}) {
    const Board board = soup({333, 9}, {.density = density});
    const Box window = Box::at({-70, 5}, board.size());
    const CellSet dense(board, window.corner());
    const CellSet sparse = from_runs(runs_of(dense));
    EXPECT_EQ(sparse, dense);
    EXPECT_EQ(sparse.population(), population(board));
    EXPECT_EQ(sparse.bounding_box(), dense.bounding_box());
    EXPECT_EQ(sparse.to_board(window), board);
    EXPECT_EQ(dense.to_board(Box::at({-73, 4}, {339, 11})), centred(board, {339, 11}));
  }
}

TEST(CellSet, JoinsRunsThatTouch) {
  EXPECT_EQ(runs_of(from_runs({{{0, 0}, 60}, {{60, 0}, 100}, {{160, 0}, 1}, {{161, 1}, 1}})),
            (Runs{{{0, 0}, 161}, {{161, 1}, 1}}));
}

TEST(CellSet, TakesMemoryByTheRun) {
  const CellSet cells = from_runs(
      {{{-max_coordinate, -max_coordinate}, max_coordinate}, {{max_coordinate, 7}, 1}}, 100);
  EXPECT_EQ(cells.population(), max_coordinate + 1);
  EXPECT_EQ(cells.bounding_box(), (Box{-max_coordinate, -max_coordinate, max_coordinate, 7}));
  EXPECT_THAT(
      [] {
        from_runs(runs_of(CellSet(soup({64, 64}))), 100);
      },
      fails_with(ErrorCode::memory_limit, "the pattern needs"));
}

TEST(CellSet, HandsItsBoardBackWithoutACopy) {
  Board board({9, 9});
  const std::uint64_t* words = board.data();
  const Box window = Box::at({-4, -4}, {9, 9});
  CellSet cells(std::move(board), window.corner());
  EXPECT_TRUE(cells.view(window));
  EXPECT_FALSE(cells.view(Box::at({}, {9, 9})));
  EXPECT_EQ(std::move(cells).to_board(window).data(), words);
}

TEST(CellSet, RefusesWhatWouldLoseCells) {
  CellSet cells = from_runs({{{2, 3}, 5}});
  const Box window = Box::at({}, {6, 6});
  EXPECT_THAT(
      [&] { (void)std::move(cells).to_board(window); },
      fails_with(ErrorCode::invalid_argument, "5x1 pattern at (2, 3) does not fit the 6x6"));
  const Point too_far{max_coordinate - 5, 0};
  EXPECT_THAT([&] { cells.translate(too_far); }, fails_with(ErrorCode::invalid_argument, "2^62"));
  cells.translate({-2, -3});
  EXPECT_EQ(cells.bounding_box(), (Box{0, 0, 4, 0}));

  const Runs overlapping{{{0, 0}, 3}, {{2, 0}, 1}};
  EXPECT_THAT([&] { from_runs(overlapping); }, fails_with(ErrorCode::invalid_argument, "order"));
}

}  // namespace
}  // namespace lanelife::test
