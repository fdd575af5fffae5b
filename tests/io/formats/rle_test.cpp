#include <lanelife/soup.hpp>

#include "io/support.hpp"

namespace lanelife::io {
namespace {

using namespace std::string_literals;
using Lines = std::vector<std::string>;

const std::string glider_header = "x = 3, y = 3, rule = B3/S23\n";

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

// Every later release must open these bytes.
TEST(Rle, StoredFormatIsPinned) {
  const std::string file =
      "#CXRLE Pos=-4,1 Gen=12\n#N Glider\n#O Richard Guy\n#C One\n#C\n#C   two\n"
      "x = 3, y = 3, rule = B3/S23:P10,8\nbo$2bo$3o!\n";
  const Pattern pattern{.cells = glider({-4, 1}),
                        .bounds = {{10, 8}, Edges::dead()},
                        .generation = 12,
                        .name = "Glider",
                        .author = "Richard Guy",
                        .comments = {"One", "", "  two"}};
  EXPECT_EQ(parse(file), pattern);
  EXPECT_EQ(written(pattern, Format::rle), file);

  const std::string empty = "#CXRLE Pos=0,0 Gen=0\nx = 0, y = 0, rule = B3/S23\n!\n";
  EXPECT_EQ(parse(empty), Pattern{});
  EXPECT_EQ(written({}, Format::rle), empty);
}

TEST(Rle, LifeHistoryMarksAreDroppedWithOneWarning) {
  std::vector<std::string> warnings;
  const Pattern pattern =
      parse("x = 3, y = 3, rule = LifeHistory\nBAD$.BC$A2E!",
            {.on_warning = [&](const auto& text) { warnings.push_back(text); }});
  EXPECT_EQ(pattern, Pattern{.cells = glider()});
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].starts_with("in:2:1: the marks of a History")) << warnings[0];
}

TEST(Rle, ReadsFilesAsPeopleSaveThem) {
  for (const std::string& file : Lines{
           "x = 3, y = 3, rule = B3/S23\r\nbo$2b\r\no$3o!\r\n",
           "#C old Mac\rx = 3, y = 3\rbo$2bo$3o!\r",
           "\xEF\xBB\xBFx=3,y=3,rule=23/3\nbo$2bo$3o!",
           "\n  #N indented\n\tx = 3, y = 3  \n\n  bo$2 \n  bo$ 3o !\n",
           "\xC2\xA0x = 3, y = 3\n\xC2\xA0"s + "bo$2bo$3o!",
           "X = 3, Y = 3, RULE = B3 / S23\nBO$2BO$3O!",
           "bo$2bo$3o!",
           "#C no header\nbo$\n#C between rows\n2bo$3o! and words after",
           "x = 1, y = 900\nbo$2bo$3o!",
           "x = 4000000000000, y = 4000000000000\nbo$2bo$3o!",
           "#P -7 -7\n#R 5 5\n" + glider_header + "bo$2bo$3o!",
           "#r 23/3\nx = 3, y = 3\nbo$2bo$3o!",
           "#r 23/36\n" + glider_header + "bo$2bo$3o!",
           "x = 3, y = 3, rule = Life\n.A$2.A$3A!",
           "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!",
           glider_header + "0bx$bby$ooo3b5$!",
           "Glider\nbo$2bo$3o!",
           "!Name: Glider\n" + glider_header + "bo$2bo$3o!",
           "P4 glider\n" + glider_header + "bo$2bo$3o!",
           "#C " + std::string(200'000, 'o') + "\nbo$2bo$3o!",
       }) {
    SCOPED_TRACE(file.substr(0, 80));
    const Pattern pattern = parse(file);
    EXPECT_EQ(pattern.cells, glider());
    EXPECT_EQ(pattern.rule, Rule());
    EXPECT_EQ(pattern.bounds, Bounds{});
  }
}

TEST(Rle, ReadsWhatIsPastedFromAForum) {
  const std::string header = "x = 3, y = 3, rule = B36/S23";
  for (const std::string& file : Lines{
           "[code]" + header + "\nbo$2bo$3o![/code]",
           "Look:\n[CODE]#C A glider\n" + header + "\nbo$2bo$3o!\n[/CODE]",
           "Code: Select all " + header + "\nbo$2bo$3o!",
           "```rle\n" + header + "\nbo$2bo$3o!\n```",
           "`" + header + " bo$2bo$3o!`",
           header + " bo$ 2bo$\n3o! #C [[ ZOOM=4 ]]",
           header + " bo$2bo$3o" + std::string(1 << 21, 'b') + "!",
           header + ", color = (10, 200, 30), alpha = 128\nbo$2bo$3o!",
           "x=3,y=3,h=-1,v=-1,rule=R1, C2, S2-3, B3,6, name=\"a b\" bo$2bo$3o!",
           "Not x = 1, y = 1, rule = B2/S\n" + header + "\nbo$2bo$3o!",
           "#r 23/36\nx = 3, y = 3 bo$2bo$3o!",
       }) {
    SCOPED_TRACE(file.substr(0, 80));
    const Pattern pattern = parse(file);
    EXPECT_EQ(pattern.cells, glider());
    EXPECT_EQ(pattern.rule, Rule::parse("B36/S23"));
  }
  EXPECT_EQ(parse("`bo$2bo$3o!`"), Pattern{.cells = glider()});
  EXPECT_EQ(
      parse_with_warning("x = 1, y = 1, rul = B2/S\no!", "in:1:21: the key \"rul\" is not").rule,
      Rule());
  expect_error("x = 1, y = 1, B2/S\no!", "in:1:15: expected \"rule =\" or cells");
}

TEST(Rle, OddStatesOfHistoryAndSuperRulesAreAlive) {
  const Pattern expected{.cells = glider(), .rule = Rule::parse("B36/S23")};
  for (const char* rest : {"B36/S23History\nBCD$2BE$3A!", "HighLifeSuper\nXpAH$2NM$G2W!"}) {
    EXPECT_EQ(parse_with_warning("x = 3, y = 3, rule = "s + rest, "in:2:1: the marks"), expected);
  }
  EXPECT_EQ(parse_with_warning("x = 1, y = 1, rule = LifeSuper M!", "in:1:32: the marks").cells,
            cells("#"));
  expect_error("x = 1, y = 1, rule = LifeHistory\nG!", "in:2:1: state 7 belongs to a pattern");
  expect_error("x = 1, y = 1, rule = LifeSuper\npB!", "in:2:1: state 26 belongs to a pattern");
  expect_error("x = 1, y = 1, rule = LifeSuper\nF!", "in:2:1: state 6 of a History or Super");
}

TEST(Rle, WritingBeyondGollysCoordinatesGivesAWarning) {
  const auto warns = [](Point corner) {
    std::string warning;
    std::ostringstream file;
    write(file, {.cells = glider(corner)}, Format::rle,
          {.on_warning = [&](const std::string& text) { warning = text; }});
    return warning.find("Golly will open this RLE at the wrong place") != std::string::npos;
  };
  EXPECT_FALSE(warns({INT32_MIN, INT32_MAX - 2}));
  EXPECT_TRUE(warns({INT32_MIN - 1LL, 0}));
  EXPECT_TRUE(warns({0, INT32_MAX - 1}));
}

TEST(Rle, Utf16SurrogatesMayFallAnywhereButMustPair) {
  std::u16string rockets;
  std::string expected;
  for (int i = 0; i < 40'000; ++i) {
    rockets += u"\U0001F680";
    expected += "\U0001F680";
  }
  EXPECT_EQ(parse(utf16(u"#N " + rockets + u"\no!", false)).name, expected);
  expect_error(utf16(u"#N " + rockets.substr(1) + u"\no!", false),
               "in: the UTF-16 text is damaged");
}

TEST(Rle, ReadsUtf16WithOrWithoutAMark) {
  const std::u16string text = u"#N Caf\u00E9 \U0001F680\r\nx = 3, y = 3\r\nbo$2bo$3o!";
  const Pattern expected{.cells = glider(), .name = "Caf\u00E9 \U0001F680"};
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(parse(utf16(text, big_endian)), expected);
    EXPECT_EQ(parse(utf16(u"\uFEFF" + text, big_endian)), expected);
  }
}

TEST(Rle, CommentsBecomeUtf8WithoutControlCodes) {
  const Pattern pattern = parse("#O Andr\xE9\n#C Andr\xC3\xA9\x1B[2J\x9B\n#Cramped\no!");
  EXPECT_EQ(pattern.author, "Andr\u00E9");
  EXPECT_EQ(pattern.comments, (Lines{"Andr\u00E9 [2J", "Cramped"}));
}

TEST(Rle, PositionIsHonouredAfterOtherComments) {
  const Pattern pattern =
      parse("#C first\n#cxrle gen=5 pos = -9, 7\n" + glider_header + "bo$2bo$3o!");
  EXPECT_EQ(pattern.cells, glider({-9, 7}));
  EXPECT_EQ(pattern.generation, 5U);
}

TEST(Rle, DenseCellsSurviveAnyHeader) {
  const CellSet expected(soup({200, 100}));
  const std::string file = written({.cells = expected}, Format::rle);
  const std::string body = file.substr(file.find("B3/S23") + 6);
  for (const char* size : {"x=200,y=100", "x=200,y=60", "x=199,y=100", "x=999,y=999", "x=0,y=0"}) {
    EXPECT_EQ(parse(size + body).cells, expected) << size;
  }
}

TEST(Rle, ASoupNeedsLittleMoreMemoryThanItsBoard) {
  const Pattern pattern{.cells = CellSet(soup({512, 512}))};
  const std::string file = written(pattern, Format::rle);
  EXPECT_EQ(parse(file, {.max_memory = 40'000}), pattern);
  EXPECT_NE(error_from([&] { parse(file, {.max_memory = 20'000}); }).find("memory limit"),
            std::string::npos);
}

TEST(Rle, WrittenLinesAreShortEnoughForGolly) {
  std::istringstream file(written(
      {.cells = CellSet(soup({300, 20})), .comments = {std::string(50'000, 'o')}}, Format::rle));
  for (std::string line; std::getline(file, line);) {
    EXPECT_LE(line.size(), line.starts_with("#C ") ? 20'000U : 70U);
  }
}

TEST(Rle, WarnsOfWhatMayBeLost) {
  EXPECT_EQ(parse_with_warning(glider_header + "bo$2bo$3o", "in:2:10: there is no '!'").cells,
            glider());
  EXPECT_EQ(parse_with_warning(glider_header + "bo$2b2zo$3o!", "in:2:7: 'z' is skipped").cells,
            glider());
}

TEST(Rle, ErrorsGiveTheLineTheColumnAndTheCause) {
  expect_error(" \n", "in:1:1: the file is empty");
  expect_error("#C only\n", "in:1:1: the file has comments but no pattern");
  expect_error("\nDear reader",
               "in:2:1: the file has words but no pattern; if \"Dear reader\" is a row");
  expect_error("x = -3, y = 3\no!", "in:1:5: the width must be from 0 to");
  expect_error("x = 3, y = 99999999999999999999\no!", "in:1:12: the height must be from 0 to");
  expect_error("x = 3\no!", "in:1:6: expected \"y\", found the end of the line");
  expect_error("x = 3, y = 3, rule = B3/S233o!",
               "in:1:22: a blank must part the rule from the cells");
  expect_error("x = 1, y = 1," + std::string(4070, ' ') + "rule = B36/S23\no!",
               "in:1:1: the header is longer than 4 KiB");
  expect_error("x = 3, y = 3, rule = WireWorld\n3C!", "in:1:22: ");
  expect_error("#CXRLE Pos=1\no!", "in:1:13: expected \",\"");
  expect_error("#CXRLE Gen=18446744073709551616\no!", "in:1:12: the generation must be from 0 to");
  expect_error("#CXRLE Gen=1,000\no!", "in:1:13: expected Pos, Gen or Rule");
  expect_error("#CXRLE Pos=4611686018427387903,0\n3o!", "in:2:1: ");
  expect_error(glider_header + "o$\r\no$\ro*!",
               "in:4:2: expected a count, 'b', 'o', '$' or '!', found '*'");
  expect_error(glider_header + "o\0o!"s,
               "in:2:2: expected a count, 'b', 'o', '$' or '!', found byte 0");
  expect_error(glider_header + "3 o!", "in:2:2: a space parts a count");
  expect_error(glider_header + "bo$12", "in:2:6: the file is cut off after a count");
  expect_error(glider_header + "99999999999999999999o!", "in:2:19: the count is too large");
  expect_error(glider_header + "4000000000000000000b4000000000000000000o!",
               "in:2:40: the count is too large");
  expect_error(glider_header + "4000000000000000000$4000000000000000000$!",
               "in:2:40: the count is too large");
  for (const char* states : {"AB!", ".B!", "pA!", "oC!"}) {
    expect_error(glider_header + states,
                 "in:2:2: '"s + states[1] + "' belongs to a pattern with more than two");
  }
  expect_error("x = 2, y = 1, rule = LifeHistory\nAF!",
               "in:2:2: state 6 of a History or Super rule");
}

TEST(Rle, TheRuleMayBeInTheHeaderOrAComment) {
  for (const char* line : {"x=1,y=1,rule=b36s23", "x = 1, y = 1, rule = 23/36,", "#r 23/36",
                           "x = 1, y = 1, rule = High Life", "#R B36/S23", "#R HighLife",
                           "#CXRLE Rule=B36/S23", "#r B2/S\nx = 1, y = 1, rule = B36/S23"}) {
    EXPECT_EQ(parse(line + "\no!"s).rule, Rule::parse("B36/S23")) << line;
  }
  EXPECT_EQ(parse("#R remark\no!").comments, Lines{"R remark"});
  expect_error("#r B3/S29\no!", "in:1:4: the rule 'B3/S29' has '9' at character 6");
  expect_error("x = 1, y = 1, rule = /2/3\nB!", "in:1:22: the rule '/2/3' is a Generations rule");
}

// Golly's own collection has such files.
TEST(Rle, AnUnderscoreMayStandForARulesSlash) {
  EXPECT_EQ(parse("x = 1, y = 1, rule = B3_S23-a4ei6\no!").rule, Rule::parse("B3/S23-a4ei6"));
}

TEST(Rle, AMapRuleIsKeptWhole) {
  const std::string map = "MAP+/" + std::string(82, 'b') + "/w";
  const Pattern pattern{
      .cells = glider({-1, -1}), .rule = Rule::parse(map), .bounds = {{8, 8}, Edges::dead()}};
  for (const std::string& lines :
       {"x = 3, y = 3, rule = " + map + "==:P8,8", "#r " + map + "==:P8,8\nx = 3, y = 3",
        "#CXRLE Rule=" + map + "==:P8,8 Pos=-1,-1"}) {
    EXPECT_EQ(parse(lines + "\nbo$2bo$3o!"), pattern) << lines;
  }
  for (const Format format : {Format::rle, Format::pbm}) {
    EXPECT_NE(written(pattern, format).find(map + ":P8,8"), std::string::npos);
    EXPECT_EQ(parse(written(pattern, format)), pattern);
  }
}

TEST(Rle, OtherFormatsAreRefusedByName) {
  expect_error("GIF89a", "in: this is a GIF image");
  expect_error("P6\n1 1\n255\n!!!", "in: this is a colour Netpbm image");
  expect_error("\0\0\0\0"s, "in: this is a binary file");
}

TEST(Titles, OneThatStatesARuleDoesNotPassUnnoticed) {
  for (const std::string title : {"A blinker, rule = B36/S23", "B36/S23", "Rule: HighLife"}) {
    for (const char* body : {"\n3o!\n", "\n.O.\nOOO\n"}) {
      EXPECT_EQ(parse_with_warning(title + body, "in:1:1: this is taken for a title").rule, Rule());
    }
  }
}

}  // namespace
}  // namespace lanelife::io
