// -o -, --window and counts with an exponent.
#include <gmock/gmock.h>

#include "fixture.hpp"

namespace lanelife::test {
namespace {

class Piping : public CommandLine {
 protected:
  void expect_error(const std::string& line, const std::string& words) {
    const Outcome outcome = lanelife(line);
    EXPECT_TRUE(outcome.status == 2 && outcome.out.empty() && contains(outcome.err, words))
        << outcome;
  }
};

TEST_F(Piping, StandardOutputGetsWhatAFileWouldAndTheSummaryGoesBeside) {
  const std::string soup = " --soup 0.5 --size 9x9 ";
  for (const auto& [command, format] : {std::pair{"run --steps 3", "rle"},
                                        {"run --steps 3", "gif"},
                                        {"run --steps 3 --scale 2", "png"},
                                        {"settle", "mc"},
                                        {"settle", "pbm"},
                                        {"batch --count 3 --steps 1", "csv"},
                                        {"batch --count 3 --steps 1", "npy"}}) {
    const std::string file = std::string("out.") + format;
    succeed(command + soup + "-o " + file);
    const Outcome piped = lanelife(command + soup + "--json -o - --output-format " + format);
    EXPECT_EQ(piped.status, 0);
    EXPECT_EQ(piped.out, sandbox.read(file)) << command;
    EXPECT_THAT(piped.err, testing::StartsWith("{\""));
  }
  EXPECT_THAT(succeed("convert xq4_153 -o -"), testing::HasSubstr("x = 3, y = 3, rule = B3/S23\n"));
}

TEST_F(Piping, WhatCannotGoToStandardOutputIsRefused) {
  const std::string run = "run xq4_153 --steps 1 ";
  expect_error(run + "-o - --csv", "either --csv or -o -");
  expect_error(run + "-o - --checkpoint 1", "--checkpoint needs a file");
  expect_error(run + "-o - --output-format jpeg", "must be rle, cells");
  expect_error(run + "-o a.rle --output-format mc", "--output-format needs -o -");
  expect_error("convert xq4_153 -o - --output-format gif", "only run makes a GIF");
  expect_error("batch --soup 0.5 --size 4x4 --count 1 --steps 1 -o - -o -", "only one -");
  expect_error(run + "--window 0,0,4x4 -o a.rle", "--window needs -o FILE.png");
  for (const char* window : {"4x4", "0,0,0x4", "0,0,4x4,", "0,0,4", "4611686018427387903,0,2x2"}) {
    expect_error(run + "-o a.png --window " + window, "such as -20,-10,64x48");
  }
}

TEST_F(Piping, APictureOfAWindowIsThatOfItsCellsAlone) {
  sandbox.write("all.rle", "#CXRLE Pos=-9,-9\nx = 0, y = 0\n2o$2o7$7b2o$7b2o3b2o$12b2o!");
  sandbox.write("part.rle", "x = 5, y = 2\no$o3bo!");
  succeed("convert part.rle --scale 3 -o part.png");
  succeed("convert all.rle --window -1,-1,5x2 --scale 3 -o window.png");
  EXPECT_EQ(sandbox.read("window.png"), sandbox.read("part.png"));
  succeed("run part.rle --steps 0 -o part.gif");
  succeed("run all.rle --steps 0 --window -1,-1,5x2 -o window.gif");
  EXPECT_EQ(sandbox.read("window.gif"), sandbox.read("part.gif"));
}

TEST_F(Piping, ACountMayHaveAnExponentAndIsExact) {
  for (const auto& [text, count] : {std::pair{"1e6", "1000000"},
                                    {"2.50E+1", "25"},
                                    {"1.8446744073709551615e19", "18446744073709551615"}}) {
    EXPECT_THAT(succeed(std::string("run xs4_33 --json --steps ") + text),
                testing::HasSubstr(std::string("\"generation\":") + count + ","));
  }
}

}  // namespace
}  // namespace lanelife::test
