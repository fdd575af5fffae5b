// Images from other programs, which may be inverted or enlarged.
#include <lanelife/soup.hpp>

#include "io/support.hpp"

namespace lanelife::io {
namespace {

struct Drawing {
  int cell = 1;
  int line = 0;  ///< The width of the grid lines, which also frame the image.
  bool dark_lines = false;
  bool inverted = false;

  [[nodiscard]] std::string pbm_of(const Board& board) const {
    const Size size(board.width() * cell + line, board.height() * cell + line);
    std::string file =
        "P1 " + std::to_string(size.width) + " " + std::to_string(size.height) + "\n";
    for (std::int64_t y = 0; y < size.height; ++y) {
      for (std::int64_t x = 0; x < size.width; ++x) {
        const bool on_line = x % cell < line || y % cell < line;
        file += (on_line ? dark_lines : board.get({x / cell, y / cell}) != inverted) ? '1' : '0';
      }
    }
    return file;
  }
};

Board small_board() { return Board::from_text("....... ..#.... ...#... .###... ....... ......."); }

Pattern on_a_torus(const Board& board) {
  const Bounds torus{board.size()};
  return {.cells = CellSet(board, torus.box().corner()), .bounds = torus};
}

TEST(ForeignImages, OneThatIsMostlyAliveIsReadAsItIsWithAWarning) {
  const std::string file = Drawing{.inverted = true}.pbm_of(small_board());
  const Pattern as_it_is = parse_with_warning(file, "in:1:4: most of the image was read as alive");
  EXPECT_EQ(as_it_is.cells.population(), 37U);
  EXPECT_EQ(parse(file, {}, Interpretation().set_invert(false)), as_it_is);
  EXPECT_EQ(parse(file, {}, Interpretation().set_invert(true)), on_a_torus(small_board()));
  EXPECT_EQ(parse(written(as_it_is, Format::pbm)), as_it_is);
  EXPECT_EQ(parse(written(as_it_is, Format::png)), as_it_is);
}

TEST(ForeignImages, TheWarningNamesThePixelsThatReadAnEnlargedOneRightly) {
  for (const Board& board : {small_board(), soup({40, 30}, {.density = 0.3})}) {
    for (const Drawing drawing :
         {Drawing{2}, Drawing{3}, Drawing{16}, Drawing{4, 1}, Drawing{10, 2}, Drawing{9, 1, true},
          Drawing{8, 1, false, true}}) {
      const std::string file = drawing.pbm_of(board);
      const std::string warning = warnings_of(file);
      EXPECT_NE(warning.find("give --cell-pixels " + std::to_string(drawing.cell) + ","),
                std::string::npos)
          << warning;
      EXPECT_EQ(warning.find('\n'), warning.size() - 1);
      Interpretation chosen = Interpretation().set_invert(drawing.inverted);
      EXPECT_EQ(warnings_of(file, chosen.set_cell_pixels(1)), "");
      EXPECT_EQ(parse(file, {}, chosen.set_cell_pixels(drawing.cell)), on_a_torus(board));
    }
  }
}

TEST(ForeignImages, GridLinesDoNotHideThatNoCellStandsOut) {
  const std::string greys = "P2 3 3 9\n9 9 9\n9 4 9\n9 9 9\n";
  EXPECT_EQ(
      warnings_of(greys, Interpretation().set_cell_pixels(3)),
      "in:1:4: the cells' colours are all on one side of middle grey, so every cell is dead\n");
}

TEST(ForeignImages, APixelACellGivesNoWarning) {
  for (const Board& board :
       {small_board(), Board::from_text(".... .##. .##. ...."), soup({130, 70}), Board({9, 9})}) {
    EXPECT_EQ(parse(Drawing{}.pbm_of(board)), on_a_torus(board));
  }
}

TEST(Interpretation, AChoiceThatCannotApplyIsAnError) {
  const std::string image = Drawing{8}.pbm_of(small_board());
  expect_error(image, "in:1:4: the 56x48 image is not a whole number of cells of 10 pixels", {},
               Interpretation().set_cell_pixels(10));
  expect_error(image, "in: the file is not in the input format png", {}, read_as("png"));
  expect_error("o!", "in: the file is not in the input format pbm", {}, read_as("PBM"));
  expect_error("o!", "in: --invert and --cell-pixels apply only to", {},
               Interpretation().set_invert(true));
  expect_error("x = 1, y = 1\no!", "in: --live-symbols applies only to", {},
               Interpretation().set_live_symbols("o"));
  EXPECT_TRUE(error_from([] { read_as("gif"); }).starts_with("the input format must be rle,"));
  EXPECT_THROW(Interpretation().set_cell_pixels(0), Error);
  EXPECT_THROW(Interpretation().set_live_symbols(""), Error);
  EXPECT_THROW(Interpretation().set_live_symbols("a,b"), Error);
}

TEST(Interpretation, ACopyKeepsItsOwnChoices) {
  const Interpretation first = Interpretation().set_invert(true);
  Interpretation second = first;
  second.set_invert(false).set_cell_pixels(4);
  EXPECT_EQ(first.invert(), true);
  EXPECT_EQ(first.cell_pixels(), std::nullopt);
  EXPECT_EQ(second.cell_pixels(), 4);
}

}  // namespace
}  // namespace lanelife::io
