#include <map>

#include "support/boards.hpp"

namespace lanelife::test {
namespace {

Bounds bounds(const std::string& suffix) { return *RuleString::parse("B3/S23" + suffix).bounds; }

/// The board's cells as capitals in reading order, ringed by those that its edges show.
std::string ringed(const Bounds& world) {
  std::string text;
  for (std::int64_t y = -1; y <= world.size.height; ++y) {
    if (y >= 0) text += ' ';
    for (std::int64_t x = -1; x <= world.size.width; ++x) {
      const std::optional<Point> cell = world.edges.cell_at({x, y}, world.size);
      const char first = cell == Point{x, y} ? 'A' : 'a';
      text += cell ? static_cast<char>(first + cell->y * world.size.width + cell->x) : '.';
    }
  }
  return text;
}

TEST(Edges, JoinAsInGolly) {
  const std::map<std::string, std::string> pictures{
      {":P4,3", "...... .ABCD. .EFGH. .IJKL. ......"},
      {":T4,3", "lijkli dABCDa hEFGHe lIJKLi dabcda"},
      {":T4+1,3", "klijkl dABCDa hEFGHe lIJKLi abcdab"},
      {":T4,3+1", "hijkla lABCDe dEFGHi hIJKLa labcde"},
      {":K4*,3", "ilkjil dABCDa hEFGHe lIJKLi adcbad"},
      {":K4*+1,3", "lkjilk dABCDa hEFGHe lIJKLi dcbadc"},
      {":K4,3*", "dijkla lABCDi hEFGHe dIJKLa labcdi"},
      {":K3,4*+1", "ljklj iABCg fDEFd cGHIa lJKLj iabcg"},
      {":C4,3", "alkjid lABCDi hEFGHe dIJKLa idcbal"},
      {":S3", "aadgc aABCg bDEFh cGHIi gcfii"},
  };
  for (const auto& [suffix, picture] : pictures) {
    EXPECT_EQ(ringed(bounds(suffix)), picture) << suffix;
  }
}

TEST(Edges, HaveOneSpelling) {
  const std::map<std::string, std::string> spellings{
      {":t10+13,8", ":T10+3,8"}, {":T10, 8 - 3", ":T10,8-3"}, {":T10+10,8+1", ":T10,8+1"},
      {":T10+1", ":T10+1,10"},   {":K10,8", ":K10,8*"},       {":K10*-3,8", ":K10*+1,8"},
      {":K9*+1,8", ":K9*,8"},    {":k10,8+1", ":K10,8*+1"},   {":c7", ":C7,7"},
      {":S5,5", ":S5"},          {":T0,68", ":T0,68"},        {":P0", ""}};
  for (const auto& [suffix, canonical] : spellings) {
    EXPECT_EQ(to_string(RuleString::parse("B3/S23" + suffix)), "B3/S23" + canonical);
  }
}

TEST(Edges, MeanTheSameAfterBeingWrittenAndRead) {
  for (const Edges& edges : all_edges()) {
    for (const Size size : {Size{1, 1}, {4, 5}, {5, 4}}) {
      const Bounds written{fitted(size, edges), edges};
      const Bounds read = *RuleString::parse(to_string(RuleString{Rule(), written})).bounds;
      EXPECT_EQ(read, written);
      EXPECT_EQ(ringed(read), ringed(written));
    }
  }
  EXPECT_NE(bounds(":K4*,4"), bounds(":K4,4*"));
}

TEST(Edges, ABadSuffixIsPointedAt) {
  const std::map<std::string, std::string> errors{
      {":X4", "T, P, K, C or S, at character 2"},
      {":T4,", "a height, at the end"},
      {":T-4", "a width, at character 3"},
      {":T4+,4", "a shift, at character 5"},
      {":T4,4x", "unexpected, at character 6"},
      {":T4*,4", "only K takes, at character 4"},
      {":C4,4+1", "only T and K take, at character 6"},
      {":T4+1,4+1", "second shift, at character 8"},
      {":K4*,4*", "no stars, at character 7"},
      {":K4+1,4*", "no twist, at character 4"},
      {":S4,5", "square for a sphere, at character 5"},
      {":T4+1,0", "endless, at character 7"},
      {":T0+1,4", "endless, at character 3"},
      {":K0", "endless, at character 3"},
      {":T4611686018427387904", "below 2^62, at character 3"}};
  for (const auto& error : errors) {
    EXPECT_THAT([&] { bounds(error.first); }, fails_with(ErrorCode::parse, error.second));
  }
}

TEST(Edges, ThatDoNotFitAreRefusedBeforeAnythingChanges) {
  Board board = soup({8, 9});
  const auto not_square = fails_with(ErrorCode::invalid_argument, "square, not 8x9");
  EXPECT_THAT([&] { Engine({.edges = Edges::sphere()}).step(board); }, not_square);
  EXPECT_EQ(board, soup({8, 9}));
  EXPECT_THAT([&] { neighbour_counts(board, Edges::sphere()); }, not_square);
  const Bounds oblong{board.size(), Edges::sphere()};
  EXPECT_THAT([&] { Universe({}, {.bounds = oblong}); }, not_square);
  EXPECT_THAT([&] { to_string(RuleString{.bounds = oblong}); }, not_square);
  const Bounds tube{{0, 9}, Edges::cross_surface()};
  EXPECT_THAT([&] { Universe({}, {.bounds = tube}); },
              fails_with(ErrorCode::invalid_argument, "need a width and a height"));
}

TEST(Edges, B0NeedsThemOnAllSides) {
  const Rule b0(Rule::Table().set(0));
  for (const Size size : {Size{0, 0}, {0, 5}, {5, 0}}) {
    const UniverseOptions options{.rule = b0, .bounds = {size}};
    EXPECT_THAT([&] { Universe({}, options); },
                fails_with(ErrorCode::invalid_argument, "give a size"));
  }
}

/// Under a rule that copies one neighbour, each cell shows what cell_at says lies that way.
TEST(Edges, AreSeenFromEachDirectionByEveryReference) {
  for (int neighbour = 0; neighbour < 9; ++neighbour) {
    Rule::Table copies;
    for (unsigned cells = 0; cells < 512; ++cells) copies[cells] = (cells & 256 >> neighbour) != 0;
    for (const Edges& edges : all_edges()) {
      const Board start = soup(fitted({10, 8}, edges));
      Board expected(start.size());
      for (std::int64_t i = 0; i < start.width() * start.height(); ++i) {
        const Point cell{i % start.width(), i / start.width()};
        const Point offset{neighbour % 3 - 1, neighbour / 3 - 1};
        const std::optional<Point> seen = edges.cell_at(cell + offset, start.size());
        expected.set(cell, seen && start.get(*seen));
      }
      for (const char* kernel : {"scalar", "rotate", "table"}) {
        EXPECT_EQ(stepped(start, 1, {.rule = Rule(copies), .edges = edges, .kernel = kernel}),
                  expected)
            << kernel;
      }
    }
  }
}

}  // namespace
}  // namespace lanelife::test
