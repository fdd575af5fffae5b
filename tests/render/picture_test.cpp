#include "render/picture.hpp"

#include <vector>

#include <gtest/gtest.h>

#include <lanelife/soup.hpp>

namespace lanelife::render {
namespace {

using GreyRows = std::vector<std::vector<std::uint8_t>>;

GreyRows drawn(const Picture& picture, const auto& cells) {
  GreyRows rows;
  picture.draw(cells, [&](auto greys) { rows.emplace_back(greys.begin(), greys.end()); });
  return rows;
}

TEST(Picture, RowsWithNoLiveCellAreDrawnToo) {
  CellSet::Builder cells;
  cells.add_run({-2, 2}, 3);
  EXPECT_EQ(drawn(Picture(Box::at({-2, 0}, {4, 6}), {.cells = 2}), std::move(cells).finish()),
            (GreyRows{{255, 255}, {75, 128}, {255, 255}}));
}

TEST(Picture, RunsAndBoardsGiveTheSameShades) {
  const Board board = soup({131, 29}, {.density = 0.1});
  CellSet::Builder builder;
  CellSet(board).for_each_run([&](Point start, auto length) { builder.add_run(start, length); });
  const CellSet runs = std::move(builder).finish();
  for (const Scale scale : {Scale{3, 1}, Scale{1, 7}, Scale{1, 100}}) {
    const Picture picture(Box::at({}, board.size()), scale);
    EXPECT_EQ(drawn(picture, runs), drawn(picture, board.view()));
  }
}

TEST(GrownWindow, HoldsAFiniteSideWholeAndEveryFrameAlongAnEndlessOne) {
  std::optional<Box> window;
  const auto include = [&](std::optional<Box> live) {
    return window.emplace(grown_window({.size = {10, 0}}, window, live));
  };
  EXPECT_EQ(include(Box{0, 7, 1, 8}), (Box{-5, 7, 4, 8}));
  EXPECT_EQ(include(std::nullopt), (Box{-5, 7, 4, 8}));
  EXPECT_EQ(include(Box{2, 3, 2, 3}), (Box{-5, 3, 4, 8}));
}

}  // namespace
}  // namespace lanelife::render
