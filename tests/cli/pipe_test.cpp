// -o -, --window and counts with an exponent.
#include <gmock/gmock.h>

#include "fixture.hpp"

namespace lanelife::test {
namespace {

using Piping = CommandLine;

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
