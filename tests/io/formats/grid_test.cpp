// Tables, lists of coordinates, size lines and chosen symbols.
#include "io/support.hpp"

namespace lanelife::io {
namespace {

void expect_cells(const CellSet& expected, const std::vector<std::string>& files,
                  const Interpretation& interpretation = {}) {
  for (const std::string& file : files) {
    SCOPED_TRACE(file.substr(0, 80));
    Pattern pattern;
    EXPECT_EQ(error_from([&] { pattern = parse(file, {}, interpretation); }), "no error");
    EXPECT_EQ(pattern.cells, expected);
    EXPECT_EQ(pattern.bounds, Bounds{});
  }
}

/// The guess is announced once, and naming the format silences it and changes no cell.
void expect_guess(const std::string& file, const CellSet& expected, const std::string& start,
                  const std::string& format) {
  EXPECT_EQ(parse_with_warning(file, start).cells, expected);
  const std::string warning = warnings_of(file);
  EXPECT_TRUE(warning.ends_with("give --input-format " + format + "\n")) << warning;
  EXPECT_EQ(warning.find('\n'), warning.size() - 1);
  EXPECT_EQ(parse(file, {}, read_as(format)).cells, expected);
}

TEST(Tables, AreReadAsNumPyPandasAndSpreadsheetsSaveThem) {
  expect_cells(
      glider(),
      {
          "0.000e+00 1.000e+00 0.000e+00\n0.000e+00 -0.000e+00 1.000e+00\n1.000e+00 1e0 1.\n",
          "0E-01,10E-01,0E-09\n0,0,1\n1,1,1",
          "0,1,2\n0,1,0\n0,0,1\n1,1,1\n",
          ",0,1,2\n0,0.0,1.0,0.0\n1,0.0,0.0,1.0\n2,1.0,1.0,1.0\n",
          "\t0\t1\t2\n0\t0\t1\t0\n1\t0\t0\t1\n2\t1\t1\t1\n",
          "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
          "row,1,2,3\n1,0,1,0\n2,0,0,1\n3,1,1,1\n",
          ",a,b,c\nu,False,True,False\nv,False,False,True\nw,True,True,True\n",
          "0,0,1,0\n1,0,0,1\n2,1,1,1\n",
          "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"\n",
          "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0\n",
          ",X,\n,,X\nX,X,X\n",
          " ,X, \n , ,X\nX,X,X\n,,\n",
          "\t1.0\t\n\t\t1.0\n1.0\t1.0\t1.0\n",
          ",0,1,2\n0,,1.0,\n1,,,1.0\n2,1.0,1.0,1.0\n",
          "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
          "[\n [\n  false,\n  true,\n  false\n ],\n [0, 0, 1],\n [1, 1, 1]\n]\n",
          "[[0. 1. 0.]\n [0. 0.\n  1.]\n [1. 1. 1.]]",
          "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]])",
          "cells = [\n  ['.', 'O', '.'],\n  ['.', '.', 'O'],\n  ['O', 'O', 'O'],\n]",
          "Output: [['.', 'O', '.'], ['.', '.', 'O'], ['O', 'O', 'O']]",
          "array([[ 0,  1,  0],\n       [ 0,  0,  1],\n       [ 1,  1,  1]])",
          "```\n0 1 0\n0 0 1\n1 1 1\n```\n",
      });
  expect_cells(glider({1, 2}), {",,,\n,,,\n,,X,\n,,,X\n,X,X,X\n"});
}

TEST(Tables, AnIndexHasAnEmptyHeadingBesideNamesOrNumbers) {
  expect_cells(cells("## #."),
               {",0,1\n0,1,1\n1,1,0\n", "\"\",\"V1\",\"V2\"\n\"1\",1,1\n\"2\",1,0\n"},
               read_as("grid"));
  expect_cells(cells(".#. ..#"), {"row,0,1,2\n0,0,1,0\n1,0,0,1\n", "y,1,2,3\n1,0,1,0\n2,0,0,1\n"});
  const std::string rows = "0\t1\t0\n0\t0\t1\n1\t1\t1\n";
  expect_cells(glider(), {"\tA glider\n" + rows, "\tA glider\t\n" + rows,
                          "\tA glider\n\t0\t1\t0\n\t0\t0\t1\n\t1\t1\t1\n",
                          "\tGlider\n1\t0\n2\t1\n0\t2\n1\t2\n2\t2\n"});
}

TEST(Tables, ARowMayBeLongerThanTheSample) {
  std::string heading;
  std::string row;
  for (int x = 0; x < 30'000; ++x) {
    heading += "," + std::to_string(x);
    row += x == 29'999 ? ",1.0" : ",0.0";
  }
  expect_cells(cells("# #", {29'999, 0}),
               {heading + "\n0" + row + "\n1" + row, row.substr(1) + "\n" + row.substr(1)});
}

TEST(Tables, AnErrorNamesTheCause) {
  expect_error("0,1,0\n0,0.5,1\n", "in:2:3: expected a cell such as '.' or 'O', found \"0.5\"");
  expect_error("0,1,0\n#N/A,0,1\n", "in:2:1: expected a cell");
  expect_error("[\"001\", \"000\", \"001\"]", "in:1:2: expected a cell");
  expect_error("[[0, 1, 0], [0, 0", "in:1:18: a bracket is not closed");
  expect_error("[[[0, 1, 0]], [[0, 0, 1]]]", "in:1:4: this is a list of boards");
  expect_error("[0, 1, 0, 0, 0, 1]", "in:1:1: a flat list does not say where its rows end");
  expect_error("{\n \"width\": 3,\n \"cells\": []\n}", "in:1:1: a JSON object has no agreed");
  for (const std::string names : {"id,delta,stop_0,stop_1", "id,delta,stop.1,stop.2"}) {
    expect_error(names + "\n0,1,0,1\n1,1,1,0\n", "in:2:1: this table has a whole board");
  }
}

TEST(Coordinates, ComeInBracketsOrUnderAHeading) {
  expect_cells(
      glider({-1, 9}),
      {
          "(0, 9)\n(1, 10)\n(-1, 11)\n(0, 11)\n(1, 11)\n",
          "{(0, 9), (1, 10), (-1, 11), (0, 11), (1, 11)}",
          "cells = [(0, 9), (1, 10),\n (-1, 11), (0, 11), (1, 11)]",
          "[[0, 9], [1, 10], [-1, 11], [0, 11], [1, 11]]",
          "0.0e+00 9.0e+00\n1.0e+00 1.0e+01\n-1.0e+00 1.1e+01\n0.0e+00 1.1e+01\n1.0e+00 1.1e+01\n",
          "x,y\n0,9\n1,10\n-1,11\n0,11\n1,11\n",
          "row,col\n9,0\n10,1\n11,-1\n11,0\n11,1\n",
          ",x,y\n0,0,9\n1,1,10\n2,-1,11\n3,0,11\n4,1,11\n",
          "#\n# A glider\n####\n0 9\n1 10\n#\n-1 11\n0 11\n1 11\n",
          "5\n0 9\n1 10\n-1 11\n0 11\n1 11\n",
      });
  expect_error("4\n0 9\n1 10\n", "in:1:1: this line is not a cell, nor the count of the 2 cells");
  expect_error("x,y\nNaN,4\n2,3\n", "in:2:1: expected a whole number");
  expect_error("2,3\n#DIV/0!,4\n", "in:2:1: expected a whole number");
  expect_cause("x,y,state\n4,5,1\n", "coordinates need just two numbers");
  expect_error("2 3\n4 5\n6", "in:3:2: expected a second coordinate");
}

TEST(Coordinates, TheFormatSettlesTwoColumnsOfZeroAndOne) {
  expect_cells(cells(".# #."), {"0 1\n1 0\n"}, read_as("grid"));
  expect_cells(cells("#. .#"), {"0 0\n1 1\n"}, read_as("coordinates"));
  expect_cells(cells(".. ##"), {"0 0\n1 1\n", "2 2\n0 0\n1 1\n"}, read_as("grid"));
}

TEST(Grids, ASizeLineMustMatch) {
  const std::string table = "\n0 1 0 0\n0 0 1 0\n1 1 1 0\n";
  expect_cells(glider(), {"3 4" + table, "4, 3" + table, "4x3" + table, "3\n4" + table,
                          "3\n010\n001\n111", "3 3\n.O.\n..O\nOOO"});
  expect_error("5 4" + table, "in:1:1: this line is not a row of cells, nor the size of the 4x3");
  expect_cells(cells("#.. #.. ..#"), {"10\n10\n001\n", "\u00A010\n\u00A010\n\u00A0001\n"});
  expect_cells(cells("### #.#"), {"3\n2\n###\n#.#\n"});
}

TEST(Grids, TitlesAndCommentsMayHoldCellSymbols) {
  for (const std::string above : {"LOOP OF BOOKS", "Generation: 0", "** t = 5 **", "# 0 1",
                                  "#Gen 0 1", "**Glider**", "Glider at 0 0", "Glider (1, 1)",
                                  "t = 12345", "Fox 2", "Pattern [[1]]", "[[ THEME Book ]]"}) {
    expect_cells(glider(), {above + "\n.O\n..O\nOOO", above + "\n1 0\n2 1\n0 2\n1 2\n2 2"});
  }
  expect_cells(cells("###"), {"\t1 1 1\t\n"});
}

TEST(Grids, ADamagedFirstRowIsNoTitle) {
  expect_error("O.ZY.O\n.O.\n", "in:1:3: expected a cell");
  expect_error("ZY....\n.O.\n", "in:1:1: expected a cell");
  expect_error("2.5e+00 3.5e+00\n2.0e+00 4.0e+00\n", "in:1:1: expected a whole number");
  expect_guess("n/a 1 0 n/a\n0 1 0 0\n", cells(".#"), "in:1:1: this line was read as a title",
               "grid");
}

TEST(Grids, MarkupTakesNoCellsWithIt) {
  expect_cells(glider(), {"[code].O.\n..O\nOOO[/code]\n", "Try this:\n[code].O.\n..O\nOOO\n[/code]",
                          "Try this: [CODE]0,1,0\n0,0,1\n1,1,1[/CODE]", "```\n *\n  *\n***\n```",
                          "[code] *\n  *\n***[/code]", "[code]!Name: A\n.O.\n..O\nOOO[/code]",
                          "[code][[0, 1, 0], [0, 0, 1], [1, 1, 1]][/code]"});
}

TEST(Grids, AnEmptyLineIsARowOfAPictureOfDotsAndOnes) {
  expect_cells(cells("### ... .#. .#."), {"111\n\n.1\n.1\n"});
}

TEST(Grids, WhatIsGuessedIsAnnouncedOnce) {
  std::string ten = "10\n10\n0100000000\n";
  for (int y = 1; y < 10; ++y) ten += "0000000000\n";
  expect_guess(ten, cells(".#"), "in:1:1: a line that gives the grid's size", "grid");
  expect_guess("10\n100\n0100000000\n", cells("#. #. .#"), "in:1:1: this line was read as a row",
               "grid");
  expect_guess(" .O.\n\n..O\nOOO", cells(".#. ... ..# ###"), "in:3:1: rows are indented", "grid");
  expect_guess("111\n\n01\n01", cells("### .#. .#."), "in:2:1: empty lines between rows of 0",
               "grid");
  expect_guess("Figure 1,,\n,,\n,X,\nX,,X", cells("... .#. #.#"), "in:1:1: the empty rows below",
               "grid");
  expect_guess("3, 3\n0,0\n2,1\n", cells("#... ..#. .... ...#"),
               "in:1:1: this line was read as a cell, but may be the board's size", "coordinates");
  expect_guess("0,1\n2,0\n2,1\n", cells("..# #.#"),
               "in:1:1: this line was read as a cell, but may number the columns", "coordinates");
  expect_guess("0,2,0\n1,0,1\n2,1,1\n", cells("..# ##."), "in:1:1: the first of three columns",
               "coordinates");
  expect_guess("NaN,4\n2,0\n", cells("..#"), "in:1:1: this line was read as a title",
               "coordinates");
}

TEST(Grids, TheCallerMayChooseTheLiveSymbols) {
  const auto alive = [](const char* symbols) { return Interpretation().set_live_symbols(symbols); };
  expect_cells(glider(), {"A glider\n-X-\n--X\nXXX", "- X -\n- - X\nX X X", " X\n  X\nXXX"},
               alive("X"));
  expect_cells(glider(), {".0.\n..0\n000", "101\n110\n000", "1.0,0.0,1.0\n1,1,0\n0,0,0"},
               alive("0"));
  expect_cells(glider(), {"\u2591\u2588\u2591\n\u2591\u2591@\n\u2588\u2588\u2588"},
               alive("\u2588@"));
  expect_cells(glider(), {"0,255,0\n0,0,255\n255,255,255"}, alive("255"));
  expect_cells(glider(), {"#.#\n##.\n...", "# A comment\n# . #\n# # .\n. . ."}, alive("."));
  expect_error("-X-\n", "in:1:1: expected a cell such as '.' or 'O', found '-'; --live-symbols");
  expect_error("-X-\n-+X", "in:2:2: neither '-' nor '+' is among the live symbols", {}, alive("X"));
}

}  // namespace
}  // namespace lanelife::io
