// Where a signal lands is chance, so each test holds for whichever generation was saved.
#include <csignal>
#include <fstream>

#include <gmock/gmock.h>

#include <lanelife/io.hpp>

#include "fixture.hpp"
#include "session.hpp"

namespace lanelife::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

/// Never idle, with a period of 4 * 61 * 67.
const std::string glider_on_torus = "patterns/glider.rle --size 61x67";
constexpr std::uint64_t period = std::uint64_t{4} * 61 * 67;
constexpr std::uint64_t endless_steps = std::uint64_t{1} << 60;
const std::string endless_run =
    "run " + glider_on_torus + " --steps " + std::to_string(endless_steps);

class LongRuns : public CommandLine {
 protected:
  Session start(const std::string& line, Session::Through through = Session::Through::pipe) {
    return {sandbox.folder(), line, through};
  }

  io::Pattern load(const std::string& name) { return io::load(sandbox.folder() / name); }
  bool exists(const std::string& name) { return std::filesystem::exists(sandbox.folder() / name); }

  /// The file holds the glider as it is at the generation that the file states, which is returned.
  std::uint64_t expect_exact(const std::string& name) {
    const io::Pattern saved = load(name);
    succeed("run " + glider_on_torus + " -o direct.rle --steps " +
            std::to_string(saved.generation % period));
    EXPECT_TRUE(saved.cells == load("direct.rle").cells) << saved.generation;
    return saved.generation;
  }

  /// Resumes `name` for 500 steps, and compares it with one run from the start.
  void expect_resumable(const std::string& name, const std::string& input) {
    const std::string total = std::to_string(load(name).generation + 500);
    succeed("run " + name + " --steps 500 -o resumed.rle");
    succeed("run " + input + " --steps " + total + " -o direct.rle");
    EXPECT_EQ(sandbox.read("resumed.rle"), sandbox.read("direct.rle"));
  }
};

TEST_F(LongRuns, ProgressShowsOnATerminalAndASignalSavesTheGenerationReached) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    Session run = start(endless_run + " -o out.rle", Session::Through::terminal);
    EXPECT_THAT(run.wait_for(" left"), ContainsRegex("0% .* of 1.15E generations .*/s "));
    run.signal(number);
    EXPECT_EQ(run.wait(), 130);
    const std::uint64_t generation = expect_exact("out.rle");
    EXPECT_GT(generation, 0);
    EXPECT_THAT(run.rest(), EndsWith(" \rlanelife: interrupted with " +
                                     std::to_string(endless_steps - generation) +
                                     " steps to go; saved generation " +
                                     std::to_string(generation) + " to out.rle\r\n"));
  }
}

TEST_F(LongRuns, AnInterruptedRunResumes) {
  const std::string gun = "patterns/gosper-gun.rle";
  Session run = start("run " + gun + " --steps 1000000000000 --csv --every 100 -o out.pbm");
  run.wait_for("\n100,");
  run.signal(SIGINT);
  EXPECT_EQ(run.wait(), 130);
  expect_resumable("out.pbm", gun);
}

TEST_F(LongRuns, AKillLeavesAWholeCheckpoint) {
  Session run = start(endless_run + " --checkpoint 0 -o out.pbm");
  run.wait_until([&] { return exists("out.pbm"); });
  const std::uint64_t first = load("out.pbm").generation;
  run.wait_until([&] { return load("out.pbm").generation > first; });
  run.signal(SIGKILL);
  EXPECT_EQ(run.wait(), 128 + SIGKILL);
  expect_exact("out.pbm");
}

TEST_F(LongRuns, CheckpointsChangeNoResult) {
  for (const std::string input : {"patterns/acorn.rle", "--soup 0.4 --size 200x100"}) {
    const std::string run = "run " + input + " --steps 900 --csv --every 300 -o ";
    EXPECT_EQ(succeed(run + "with.rle --checkpoint 0"), succeed(run + "without.rle"));
    EXPECT_EQ(sandbox.read("with.rle"), sandbox.read("without.rle"));
  }
  EXPECT_EQ(lanelife(endless_run + " --checkpoint 1").err,
            "lanelife: --checkpoint needs -o FILE\n");
}

TEST_F(LongRuns, AFullDiskIsAnErrorAndLeavesThePreviousFile) {
  for (const std::string rest : {"--steps 1", "--steps 1000000000000 --checkpoint 0"}) {
    sandbox.write("out.pbm", "precious");
    const Outcome outcome = sandbox.run(
        "sh", {"-c", "ulimit -f 1; exec \"$0\" run --soup .5 --size 512x512 -o out.pbm " + rest,
               LANELIFE_PROGRAM});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.err, "lanelife: cannot write out.pbm: File too large\n");
    EXPECT_EQ(sandbox.read("out.pbm"), "precious");
    EXPECT_THAT(sandbox.list(), ElementsAre("out.pbm", "patterns"));
  }
}

TEST_F(LongRuns, TheMemoryLimitLosesNothing) {
  const std::string gun = "patterns/gosper-gun.rle";
  for (const std::string way : {"", " --no-skip"}) {
    const Outcome outcome =
        lanelife("run " + gun + way + " --steps 1000000000 --max-memory 300K -o out.rle");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err,
                EndsWith("limit of 300 KiB; saved generation " +
                         std::to_string(load("out.rle").generation) + " to out.rle\n"));
    expect_resumable("out.rle", gun);
  }
}

TEST_F(LongRuns, AnImageOverTheLimitIsSavedAsRle) {
  sandbox.write("far.rle", "x = 0, y = 0\n2o$2o1000000$1000000b2o$1000000b2o!");
  sandbox.write("out.pbm.rle", "precious");
  const Outcome outcome = lanelife("run far.rle --steps 7 --max-memory 1M -o out.pbm");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ContainsRegex("; saved generation [0-9]+ to out.pbm.2.rle instead\n$"));
  EXPECT_EQ(sandbox.read("out.pbm.rle"), "precious");
  expect_resumable("out.pbm.2.rle", "far.rle");
}

TEST_F(LongRuns, ASignalWhileReadingEndsItAtOnce) {
  ASSERT_EQ(sandbox.run("mkfifo", {"input"}).status, 0);
  for (const std::string command : {"run --steps 1 -o out.rle", "settle -o out.rle", "show"}) {
    Session session = start(command + " input");
    const std::ofstream input(sandbox.folder() / "input");  // Waits for the reader.
    session.signal(SIGTERM);
    EXPECT_EQ(session.wait(), 130);
    EXPECT_FALSE(exists("out.rle"));
  }
}

TEST_F(LongRuns, AnInterruptedSettleSavesWhereItWas) {
  Session settle = start("settle patterns/glider.rle --max-steps 1000000000000000 -o out.rle");
  settle.wait_until([&] { return settle.catches(SIGHUP); });
  settle.signal(SIGINT);
  EXPECT_EQ(settle.wait(), 130);
  EXPECT_THAT(settle.rest(), HasSubstr("interrupted; saved generation "));
  expect_resumable("out.rle", "patterns/glider.rle");
}

}  // namespace
}  // namespace lanelife::test
