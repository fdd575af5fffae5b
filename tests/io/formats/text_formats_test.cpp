// Plaintext and pictures, Life 1.05 and 1.06, and apgcodes.
#include <lanelife/soup.hpp>

#include "io/losses.hpp"
#include "io/support.hpp"

namespace lanelife::io {
namespace {

using Lines = std::vector<std::string>;

void expect_gliders(const Lines& files) {
  for (const std::string& file : files) {
    SCOPED_TRACE(file.substr(0, 80));
    const Pattern pattern = parse(file);
    EXPECT_EQ(pattern.cells, glider());
    EXPECT_EQ(pattern.rule, Rule());
    EXPECT_EQ(pattern.bounds, Bounds{});
  }
}

std::string warning_from(const Pattern& pattern, Format format) {
  std::string warning;
  std::ostringstream stream;
  write(stream, pattern, format, {.on_warning = [&](const std::string& text) { warning += text; }});
  return warning;
}

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char c : text) result += c == from ? to : std::string_view(&c, 1);
  return result;
}

TEST(TextFormats, AllAreReadAsPeopleSaveThem) {
  for (const std::string& file :
       Lines{"!Name: A\n.O\n..O\nOOO\n", ".#.\n..#\n###\n", "010\n001\n111\n",
             "0,1,0\n0,0,1\n1,1,1\n", " *\n  *\n***\n", "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***\n",
             "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n", "xq4_456\n"}) {
    std::string utf16 = "\xFF\xFE";
    for (const char c : file) utf16 += {c, '\0'};
    expect_gliders({file, utf16, "\xEF\xBB\xBF" + file, file.substr(0, file.size() - 1),
                    replaced(file, '\n', "\r\n"), replaced(file, '\n', "\r"),
                    replaced(file, '\n', " \t\n"), "  " + replaced(file, '\n', "\n  "),
                    "\t" + replaced(file, '\n', "\n\t"),
                    "\xC2\xA0" + replaced(file, '\n', "\n\xC2\xA0"), "\n\n" + file + "\n\n",
                    "A glider, by Andr\xE9\n\n" + file, "# Drawn today\n" + file});
  }
}

// Every later release must open these bytes.
TEST(Cells, StoredFormatIsPinned) {
  const std::string file =
      "!Name: Glider\n!Author: Richard Guy\n! One\n!\n!   two\n.O.\n..O\nOOO\n";
  const Pattern pattern{.cells = glider(),
                        .name = "Glider",
                        .author = "Richard Guy",
                        .comments = {"One", "", "  two"}};
  EXPECT_EQ(parse(file), pattern);
  EXPECT_EQ(written(pattern, Format::cells), file);
  EXPECT_EQ(written({}, Format::cells), ".\n");
  EXPECT_EQ(parse(".\n"), Pattern{});
}

TEST(Cells, ReadsEveryWayToDrawCells) {
  expect_gliders({"Figure 1,,\n,,\n0,1,0\n0,0,1\n1,1,1\n,,\n", "!\n.*\n..o\nOXx",
                  "!Name: A\n\n.O\n! between\n..O\nOOO", ". O .\n. . O\nO O O",
                  "0\t1\t0\n0\t0\t1\n1\t1\t1", "0; 1; 0;\n0; 0; 1;\n1; 1; 1;", "01\n\n001\n\n111",
                  "#O Jo\n.O\n..O\nOOO", "xq4_456\n.O\n..O\nOOO", "!Rule: B3/S23\n.O\n..O\nOOO",
                  "!" + std::string(200'000, 'O') + "\n.O\n..O\nOOO"});
  EXPECT_EQ(parse("##\n##\n").cells, cells("## ##"));
  EXPECT_EQ(parse("#\n#.#\n").cells, cells("#.. #.#"));
  EXPECT_EQ(parse("* *\n *\n").cells, cells("#.# .#."));
  EXPECT_EQ(parse("!\n.O\n\n\nO\n").cells, cells(".# .. .. #."));
  EXPECT_EQ(parse("#R B36/S23\n.O\n").rule, Rule::parse("B36/S23"));
}

TEST(Cells, RowsThatStartWithAHashAreNotHeldToTheLimitOnComments) {
  const std::string row = "#" + std::string(1 << 20, '.') + "\n";
  std::string file;
  for (int y = 0; y < 17; ++y) file += row;
  EXPECT_EQ(parse(file).cells.bounding_box(), (Box{0, 0, 0, 16}));
}

TEST(Cells, WarnsWhereItHadToChoose) {
  EXPECT_EQ(parse_with_warning(" .O\n..O\nOOO", "in:2:1: rows are indented unequally").cells,
            glider());
  EXPECT_EQ(parse_with_warning(".O\n\n..O\n\nOOO", "in:2:1: empty lines between rows").cells,
            cells(".#. ... ..# ... ###"));
  EXPECT_EQ(parse_with_warning(".O.\n..O\n\nOOO", "in:3:1: empty lines between rows").cells,
            cells(".#. ..# ... ###"));
  EXPECT_EQ(parse_with_warning("!Rule: B36/S23\nO", "in:1:1: a comment does not set").rule, Rule());
}

TEST(Cells, WhatIsAmbiguousIsAnError) {
  expect_error("!Name: A\n", "in:1:1: the file has comments but no pattern");
  expect_error("OOZ\n.O.\n", "in:1:3: expected a cell such as '.' or 'O', found 'Z'");
  expect_error("bob\nbbo\nooo\n", "in:1:1: expected a cell such as '.' or 'O', found 'b'");
  expect_error("#.#Z\n.#.\n", "in:1:4: expected a cell");
  expect_error(".#.\n#?#\n", "in:2:2: expected a cell");
  expect_error(".O.\nThe end\n", "in:2:1: expected a cell");
  expect_error(".O.\n.0.\n", "in:2:2: '0' is ambiguous in a picture that also has '.'");
  expect_error("####\n.O.\n", "in:2:2: 'O' is ambiguous in a picture that also has '#'");
  expect_error("..O\nO O\n", "in:2:2: a blank within a row");
  expect_error("*\n\t*\n", "in:2:1: a tab is an unknown number of cells");
  expect_error("0,1,0\n1,,1\n", "in:2:3: a field is empty");
  expect_error("0,1,0\n,1,1\n", "in:2:1: a field is empty");
  for (const std::string& slip : Lines{"NaN", "n/a", "#DIV/0!", "about 1", "\uFF11"}) {
    expect_error(slip + ",1,0\n0,0,1\n", "in:1:");
  }
  expect_error("0 1 0\n1 1\n", "in:2:1: this row has 2 cells, but the first has 3");
  expect_error("0 1\n1 0\n", "in:1:1: two columns of 0 and 1 may be coordinates or a picture");
}

TEST(Cells, APictureStartsAtTheOriginUnlessItOverhangs) {
  EXPECT_EQ(parse(".O\n..O\nOOO", {.size = Size{6, 6}}).cells, glider());
  EXPECT_EQ(parse(".O\n..O\nOOO", {.size = Size{3, 3}}).cells, glider({-1, -1}));
  expect_error("OOO", "in:1:1: the 3x1 pattern does not fit the 2x2 bounds", {.size = Size{2, 2}});

  for (const Bounds& bounds : {Bounds{{9, 8}}, Bounds{{70'001, 3}}}) {
    for (const CellSet& live :
         {glider(bounds.box().corner()), CellSet(soup(bounds.size), bounds.box().corner())}) {
      const Pattern pattern{.cells = live, .bounds = bounds};
      EXPECT_EQ(parse(written(pattern, Format::cells), {.size = bounds.size}), pattern);
    }
  }
}

TEST(Cells, ACommentNeverBecomesAHeaderOrCells) {
  const Pattern pattern{.cells = glider(),
                        .comments = {"Name: a\nOOO\rx = 1, y = 1", "#Life 1.06\u2028O\x1B[2J"}};
  EXPECT_EQ(parse(written(pattern, Format::cells)),
            (Pattern{.cells = glider(),
                     .comments = {"Name: a", "OOO", "x = 1, y = 1", "#Life 1.06 O [2J"}}));
}

// Every later release must open these bytes.
TEST(Life, StoredFormatIsPinned) {
  const std::string file = "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n";
  const Pattern pattern{.cells = glider({-1, -1})};
  EXPECT_EQ(parse(file), pattern);
  EXPECT_EQ(written(pattern, Format::life_106), file);
  EXPECT_EQ(parse(written({}, Format::life_106)), Pattern{});
}

TEST(Life, CellsMayComeInAnyOrderAndTwice) {
  expect_gliders({"#life 1.06\n2 2\n+1 0\n\n0\t2\n1 2\n2,1\n1 2\n0 2", "1 0\n2 1\n0 2\n1 2\n2 2",
                  "#Life 1.05\n#P 0 2\n***\n#P 1 0\n*\n\n.*\n*", "#P 0 0\n.O\n..o\n***",
                  "#Life 1.05\n#R 23/36\n#N\n.*\n..*\n#D between\n***"});
}

TEST(Life, KeepsTheRuleAndComments) {
  EXPECT_EQ(parse("#Life 1.05\n#D Name: A\n#D Author: B\n#D C\n#R 23/36\n#P -9 4\n.*\n..*\n***"),
            (Pattern{.cells = glider({-9, 4}),
                     .rule = Rule::parse("B36/S23"),
                     .name = "A",
                     .author = "B",
                     .comments = {"C"}}));
}

TEST(Life, FarCellsTakeLittleMemory) {
  const std::string far = std::to_string(max_coordinate);
  const Pattern pattern =
      parse("#Life 1.06\n" + far + " " + far + "\n-" + far + " -" + far, {.max_memory = 1000});
  EXPECT_EQ(pattern.cells.population(), 2U);
  EXPECT_EQ(pattern.cells.bounding_box(),
            (Box{-max_coordinate, -max_coordinate, max_coordinate, max_coordinate}));
  EXPECT_EQ(parse(written(pattern, Format::life_106)), pattern);
}

TEST(Life, ErrorsGiveTheLineTheColumnAndTheCause) {
  expect_error("#Life 1.06\n1 2\n3", "in:3:2: expected y, found the end of the line");
  expect_error("#Life 1.06\n1 2 3", "in:2:5: expected the end of the line, found \"3\"");
  expect_error("#Life 1.06\n1.5 2", "in:2:2: expected y");
  expect_error("#Life 1.06\n0 4611686018427387904", "in:2:3: y must be from");
  expect_error("#Life 1.05\n#P 4611686018427387903 0\n**", "in:3:2: the cell lies beyond");
  expect_error("#Life 1.05\n*\n#P one two\n*", "in:3:4: expected x");
  expect_error("#Life 1.05\n#P 0 0\n* *", "in:3:2: expected '.' or '*', found ' '");
  expect_error("#Life 1.05\n#P 0 0\n#.#", "in:3:1: expected '.' or '*', found '#'");
  expect_error("#Life 1.05\n#R WireWorld\n*", "in:2:4: ");
  expect_error("#Life 1.06\n9 9", "in:1:1: the 1x1 pattern does not fit the 4x4 bounds at its",
               {.size = Size{4, 4}});
}

TEST(Apgcode, DecodesColumnsGapsAndStrips) {
  EXPECT_EQ(parse("xq4_153"), (Pattern{.cells = cells("### ..# .#."), .name = "xq4_153"}));
  EXPECT_EQ(parse("XP2_7").cells, cells("# # #"));
  EXPECT_EQ(parse("xs0_0").cells, CellSet());
  EXPECT_EQ(parse("xp2_101w1x1y11").cells, cells("#.#..#...#.....#"));
  EXPECT_EQ(parse("xs2_1yz1").cells.bounding_box(), (Box{0, 0, 40, 0}));
  EXPECT_EQ(parse("xs2_gz01").cells, cells("#. .#", {0, 4}));
}

TEST(Apgcode, ARuleMayFollowAsInCatagoluesAddresses) {
  const Pattern expected{.cells = glider(), .rule = Rule::parse("B36/S23"), .name = "xq4_456"};
  for (const char* file :
       {"xq4_456/b36s23", "`xq4_456/b36s23`\n", "[code]xq4_456/B36/S23[/code]"}) {
    EXPECT_EQ(parse(file), expected) << file;
  }
  EXPECT_EQ(load("xq4_456/b36s23"), expected);
  expect_error("xq4_456/b39s23", "in:1:9: the rule 'b39s23' has '9'");
}

TEST(Apgcode, ErrorsGiveTheLineTheColumnAndTheCause) {
  expect_error("xs4_3", "in:1:1: the apgcode states 4 cells but holds 2");
  expect_error("xp2_7y", "in:1:7: expected a digit or a letter, found the end of the file");
  expect_error("xp2_", "in:1:5: expected a digit or a letter");
  expect_error("xq4_153_1", "in:1:8: a second '_' belongs to a pattern with more than two states");
  expect_error("xs4_33\nxp2_7", "in:2:1: expected nothing after the apgcode");
  for (const char* code : {"yl144_1_16_afb5", "ov_s900", "zz_LINEAR"}) {
    expect_error(code, "in:1:1: this apgcode holds no cells");
  }
}

TEST(TextFormats, TheMemoryLimitHoldsBothWays) {
  const auto expect_refusal = [](auto action) {
    EXPECT_NE(error_from(action).find("over the memory limit"), std::string::npos);
  };
  const Pattern dense{.cells = CellSet(soup({64, 500}))};
  for (const std::string& file : {written(dense, Format::cells), written(dense, Format::life_106),
                                  "xp2_" + std::string(500, 'v')}) {
    expect_refusal([&] { parse(file, {.max_memory = 2000}); });
  }
  const Pattern line = parse("4000000000000000000o!");
  expect_refusal([&] { written(line, Format::cells); });
  expect_refusal([&] { written(line, Format::life_106); });
}

TEST(Losses, TheWarningNamesJustWhatWouldComeBackChanged) {
  const Pattern pattern{.cells = glider({1, 1}),
                        .rule = Rule::parse("B36/S23"),
                        .bounds = {{9, 9}, Edges::dead()},
                        .generation = 1};
  EXPECT_EQ(warning_from(pattern, Format::cells),
            "a .cells file cannot hold the rule B36/S23, the bounds, the position or the "
            "generation; .rle keeps everything");
  EXPECT_EQ(warning_from(pattern, Format::life_106),
            "a Life 1.06 file cannot hold the rule B36/S23, the bounds or the generation; "
            ".rle keeps everything");
  EXPECT_EQ(warning_from({.cells = glider(), .bounds = pattern.bounds}, Format::npy),
            "a .npy file cannot hold the bounds; .rle keeps everything");

  const Pattern titled{.cells = glider(), .name = "Glider", .author = "Guy", .comments = {"1970"}};
  EXPECT_EQ(warning_from(titled, Format::life_106),
            "a Life 1.06 file cannot hold the name, the author or the comments; "
            ".rle keeps everything");
  EXPECT_EQ(warning_from(titled, Format::cells), "");
  EXPECT_EQ(loss_warning(pattern, Format::npy), warning_from(pattern, Format::npy));

  EXPECT_EQ(warning_from(pattern, Format::rle), "");
  EXPECT_EQ(warning_from(pattern, Format::pbm), "");
  EXPECT_EQ(warning_from({.cells = glider()}, Format::cells), "");
  EXPECT_EQ(warning_from({.cells = glider({5, 5})}, Format::life_106), "");
  EXPECT_EQ(warning_from({.cells = glider(), .bounds = {{9, 9}}}, Format::npy), "");
}

}  // namespace
}  // namespace lanelife::io
