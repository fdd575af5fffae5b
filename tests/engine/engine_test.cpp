#include "engine/context.hpp"
#include "engine/internals.hpp"
#include "support/boards.hpp"
#include "verify/cases/policies.hpp"

namespace lanelife::test {
namespace {

class Kernel : public EveryKernel {};
LANELIFE_FOR_EVERY_KERNEL(Kernel);

TEST_P(Kernel, StepsTheClassicFourByFourExample) {
  EXPECT_EQ(stepped(Board::from_indices({4, 4}, {5, 6, 10}), 1, {.kernel = GetParam()}),
            Board::from_text("0000 0110 0110 0000"));
}

TEST_P(Kernel, BringsAGliderRoundATorusIn80Generations) {
  const Board start = centred(glider(), {20, 20});
  EXPECT_EQ(stepped(start, 4, {.kernel = GetParam()}), rotated(start, {-1, -1}));
  EXPECT_EQ(stepped(start, 80, {.kernel = GetParam()}), start);
}

TEST_P(Kernel, KeepsTheOutsideOfDeadEdgesDead) {
  EXPECT_EQ(
      stepped(Board::from_text("### ... ..."), 1, {.edges = Edges::dead(), .kernel = GetParam()}),
      Board::from_text(".#. .#. ..."));
}

TEST_P(Kernel, EqualsScalarAroundEveryWordAndVectorBoundary) {
  std::vector<int> widths{1, 2, 3};
  for (int boundary = 64; boundary <= 1088; boundary += 64) {
    widths.insert(widths.end(), {boundary - 1, boundary, boundary + 1});
  }
  for (const Edges edges : {Edges::torus(), Edges::dead()}) {
    Engine engine({.edges = edges, .kernel = GetParam()});
    for (const int width : widths) {
      for (const int height : {1, 2, 3, 4, 5, 9, 70}) {
        Board board = soup({width, height}, {.density = 0.4, .seed = 1});
        const Board expected = stepped(board, 3, {.edges = edges, .kernel = "scalar"});
        engine.step(board, 3);
        ASSERT_EQ(board, expected);
      }
    }
  }
}

TEST_P(Kernel, ChangesOnlyTheCellsOfAViewOnEveryPath) {
  for (const Edges edges : all_edges()) {
    for (const Size wanted : {Size{1, 1}, {2, 3}, {64, 2}, {100, 41}, {65, 130}, {600, 27}}) {
      const Size size = fitted(wanted, edges);
      if (size.height > 130) continue;
      const Board start = soup(size);
      const Borrowed expected(stepped(start, 21, {.edges = edges, .kernel = "scalar"}));
      for (const engine::LayoutPolicy* policy : verify::all_policies()) {
        engine::Context context({.edges = edges, .threads = 3}, engine::choose_kernel(GetParam()),
                                *policy);
        const Borrowed actual(start);
        engine::step(context, actual.view(), 21);
        ASSERT_EQ(actual.words(), expected.words())
            << to_string(size) << ' ' << policy->tuning.name;
      }
    }
  }
}

TEST_P(Kernel, LeavesTheBoardAloneWhenMemoryIsShort) {
  Board board = soup({640, 64});
  Engine engine({.kernel = GetParam(), .max_memory = 100});
  EXPECT_THAT([&] { engine.step(board, 100); }, fails_with(ErrorCode::memory_limit, "640x64"));
  EXPECT_EQ(board, soup({640, 64}));
}

TEST(Engine, WrapsABoardOfMoreThanTwoToThe32Cells) {
  Board board({65600, 65600});
  for (const int x : {65599, 0, 1}) board.set({x, 65599});
  Engine({.threads = 2}).step(board);
  EXPECT_EQ(population(board), 3);
  for (const int y : {65598, 65599, 0}) EXPECT_TRUE(board.get({0, y}));
}

TEST(Engine, CountsItsThreads) {
  EXPECT_EQ(Engine().threads(), 1);
  EXPECT_GE(Engine({.threads = 0}).threads(), 1);
  EXPECT_THAT([] { Engine({.threads = -1}); }, fails_with(ErrorCode::invalid_argument, "not -1"));
}

}  // namespace
}  // namespace lanelife::test
