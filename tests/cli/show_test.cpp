#include <algorithm>
#include <csignal>

#include <gmock/gmock.h>

#include "fixture.hpp"
#include "session.hpp"

namespace lanelife::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string screen_taken = "\x1b[?1049h";
const std::string screen_given_back = "\x1b[?7h\x1b[?25h\x1b[?1049l";
const std::string paused_glider = "patterns/glider.rle --size 8x8 --speed 0";

class Show : public CommandLine {
 protected:
  Session start(const std::string& line, Session::Through through = Session::Through::terminal) {
    return {sandbox.folder(), "show " + line, through};
  }

  static int frames_in(const std::string& text) {
    int frames = 0;
    for (std::size_t at = 0; (at = text.find("\n\n", at)) != std::string::npos; ++at) ++frames;
    return frames;
  }
};

TEST_F(Show, APipeGetsPlainFramesUntilTheRepeat) {
  EXPECT_EQ(succeed("show - --rule Life:P3,3", {.input = "x = 3, y = 1\n3o!"}),
            "generation 0  population 3\n...\n###\n...\n\n"
            "generation 1  population 3\n.#.\n.#.\n.#.\n\n"
            "generation 2  population 3  period 2 from generation 0\n...\n###\n...\n\n");
}

TEST_F(Show, ThePlaneIsShownAsFarAsItsCellsHaveBeen) {
  EXPECT_EQ(succeed("show -", {.input = "#CXRLE Pos=5,7 Gen=10\nx = 2, y = 2\n2o$o!"}),
            "generation 10  population 3  corner (5, 7)\n##\n#.\n\n"
            "generation 11  population 4  corner (5, 7)\n##\n##\n\n"
            "generation 12  population 4  period 1 from generation 11  corner (5, 7)\n##\n##\n\n");
  EXPECT_THAT(succeed("show - --steps 4", {.input = "#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!"}),
              EndsWith("corner (0, 0)\n....\n..#.\n...#\n.###\n\n"));
}

TEST_F(Show, APipeGetsAThousandFramesUnlessToldOtherwise) {
  const Outcome unasked = lanelife("show patterns/glider.rle --size 17x19");
  EXPECT_EQ(unasked.status, 0);
  EXPECT_EQ(frames_in(unasked.out), 1000);
  EXPECT_THAT(unasked.err, HasSubstr("--steps"));
  EXPECT_EQ(frames_in(succeed("show patterns/glider.rle --size 6x6 --steps 1200")), 1201);
  EXPECT_EQ(frames_in(succeed("show patterns/glider.rle --steps 0")), 1);
}

TEST_F(Show, EachCellHasItsOwnDot) {
  const RunOptions diagonals{.input = "x = 8, y = 4\nobo2bo$3bobo$o3bobo$bo2bo2bo!"};
  EXPECT_THAT(succeed("show - --steps 0 --style blocks", diagonals),
              EndsWith("\n▀ ▀▄ █  \n▀▄  █ ▀▄\n\n"));
  EXPECT_THAT(succeed("show - --steps 0 --style braille", diagonals), EndsWith("\n⢅⠑⡜⢄\n\n"));
}

TEST_F(Show, ALoneCellSurvivesAnyScale) {
  const RunOptions corners{.input =
                               "#CXRLE Pos=-2000000000000000000,0\nx = 0, y = 0\n"
                               "o3999999999999999998bo!"};
  EXPECT_THAT(succeed("show - --steps 0", corners),
              EndsWith("\n#" + std::string(4094, '.') + "#\n\n"));
}

TEST_F(Show, ACrowdedPictureShowsItsDenserHalf) {
  std::string thin;
  for (int dot = 0; dot < 2000; ++dot) thin += "ob";
  for (const std::string bounds : {"", " --size 8192x1"}) {  // Counted by runs, and by words.
    EXPECT_THAT(
        succeed("show - --steps 0" + bounds, {.input = "x = 8192, y = 1\n" + thin + "4192o!"}),
        EndsWith("\n" + std::string(2000, '.') + std::string(2096, '#') + "\n\n"));
  }
}

TEST_F(Show, AClosedPipeEndsItQuietly) {
  Session show = start("patterns/glider.rle --size 8x8 --steps 1000000000000 2>errors",
                       Session::Through::pipe);
  show.wait_for("generation 1 ");
  show.stop_reading();
  EXPECT_EQ(show.wait(), 0);
  EXPECT_EQ(sandbox.read("errors"), "");
  EXPECT_EQ(lanelife("show patterns/glider.rle", {.output_to = "/dev/full"}).status, 2);
}

TEST_F(Show, ASignalEndsItWhileTheTerminalTakesNoOutput) {
  Session show = start(paused_glider);
  show.wait_for("q quit");
  show.suspend_output();
  show.signal(SIGTERM);
  EXPECT_EQ(show.wait_for_status(), 130);
  EXPECT_TRUE(show.modes_are_original());
}

TEST_F(Show, KeysStepChangeSpeedAndQuit) {
  Session show = start(paused_glider);
  EXPECT_THAT(show.wait_for("generation 0  population 5"), StartsWith(screen_taken));
  EXPECT_FALSE(show.modes_are_original());
  show.type("nn++-");
  for (const char* next : {"generation 1 ", "generation 2 ", "40/s", "20/s"}) show.wait_for(next);
  show.type("q");
  EXPECT_EQ(show.wait(), 0);
  EXPECT_THAT(show.rest(), HasSubstr(screen_given_back + "........\r\n"));
  EXPECT_THAT(show.rest(), EndsWith("generation 2  population 5\r\n"));
  EXPECT_TRUE(show.modes_are_original());
}

TEST_F(Show, ItPlaysToTheRepeatAtAnySpeed) {
  for (const int doublings : {0, 12}) {
    Session show = start("- --size 5x5 --speed 0 <patterns/glider.rle");
    show.wait_for("space resume");
    show.type("++" + std::string(doublings, '+') + " ");
    EXPECT_EQ(show.wait(), 0);
    EXPECT_THAT(show.rest(), EndsWith("population 5  period 20 from generation 0\r\n"));
  }
}

TEST_F(Show, TheStyleFollowsTheWindow) {
  Session show = start("--soup 1 --size 40x20 --speed 0");
  EXPECT_THAT(show.wait_for("q quit"), HasSubstr(std::string(40, '#')));
  show.resize({50, 12});
  EXPECT_THAT(show.wait_for("q quit"), HasSubstr("███"));
  show.resize({50, 7});
  EXPECT_THAT(show.wait_for("q quit"), AllOf(HasSubstr("⣿⣿⣿"), Not(HasSubstr("scale"))));
  show.resize({50, 3});
  EXPECT_THAT(show.wait_for("q quit"), HasSubstr("scale 1:5"));
  show.resize({1, 1});
  EXPECT_THAT(show.wait_for("⠉"), EndsWith("\x1b[1;1H⠉"));
}

TEST_F(Show, KeysPanZoomAndFit) {
  Session show = start("--soup 1 --size 1000x1000 --speed 0 --window 0,0,80x20");
  show.resize({80, 22});
  show.type("l");
  EXPECT_THAT(show.wait_for("corner (20, 0)"), HasSubstr(std::string(80, '#')));
  for (const auto& [keys, caption] : {std::pair{"\x1b[B", "corner (20, 5)"},
                                      {"\x1bODk", "corner (0, 0)"},
                                      {"o", "corner (0, -10)"},
                                      {"oo", "scale 1:2  corner (-120, -70)"},
                                      {"hhhhhh", "corner (-500, -70)"},
                                      {"i", "1000000  corner (-420, -30)"},
                                      {"f", "scale 1:13\x1b[K"}}) {
    show.type(keys);
    show.wait_for(caption);
  }
}

TEST_F(Show, APipeGetsTheWindowThatIsAskedFor) {
  EXPECT_EQ(succeed("show - --steps 0 --window -1,1,3x2",
                    {.input = "#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!"}),
            "generation 0  population 5  corner (-1, 1)\n...\n.##\n\n");
}

TEST_F(Show, TheViewFollowsAGliderAcrossThePlane) {
  Session show = start("patterns/glider.rle --steps 100000 --speed 1e6");
  EXPECT_EQ(show.wait(), 0);
  const std::string last = show.rest().substr(show.rest().rfind(screen_given_back));
  EXPECT_EQ(std::ranges::count(last, '#'), 5);
  EXPECT_THAT(last, EndsWith("generation 100000  population 5\r\n"));
}

TEST_F(Show, SignalsGiveTheTerminalBack) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT}) {
    Session show = start(paused_glider);
    show.wait_for("q quit");
    show.signal(number);
    EXPECT_EQ(show.wait(), number == SIGTERM ? 130 : 128 + number);
    EXPECT_THAT(show.rest(), HasSubstr(screen_given_back));
    EXPECT_TRUE(show.modes_are_original());
  }
}

TEST_F(Show, ASuspensionGivesTheTerminalBackForAWhile) {
  Session show = start(paused_glider);
  show.wait_for("q quit");
  for (int time = 0; time < 2; ++time) {
    show.signal(SIGTSTP);
    EXPECT_EQ(show.wait(), 128 + SIGTSTP);
    show.wait_for(screen_given_back);
    EXPECT_TRUE(show.modes_are_original());
    show.signal(SIGCONT);
    EXPECT_THAT(show.wait_for("q quit"), HasSubstr(screen_taken));
    EXPECT_FALSE(show.modes_are_original());
  }
}

TEST_F(Show, AnErrorComesAfterTheTerminalIsBack) {
  Session show = start("patterns/gosper-gun.rle --no-skip --max-memory 200K --speed 1e6");
  EXPECT_EQ(show.wait(), 2);
  EXPECT_THAT(show.rest(), HasSubstr(screen_given_back + "lanelife: "));
  EXPECT_TRUE(show.modes_are_original());
}

}  // namespace
}  // namespace lanelife::test
