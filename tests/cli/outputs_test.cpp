// What happens to a command's outputs when readers fail, memory runs out or files clash.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <lanelife/io.hpp>

#include "fixture.hpp"
#include "session.hpp"
#include "system/files.hpp"

namespace lanelife::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

const std::string busy_soup = "--soup 0.5 --size 64x64 --rule B2/S ";
const std::string for_ever = "--steps 1000000000000 ";
const std::string few_soups = "batch --soup 0.5 --size 8x8 --count 5 ";

class Outputs : public CommandLine {
 protected:
  Session start(const std::string& line) {
    return {sandbox.folder(), line, Session::Through::pipe};
  }
  io::Pattern load(const std::string& name) { return io::load(sandbox.folder() / name); }
  Outcome shell(const std::string& line) {
    return sandbox.run("bash", {"-c", "lanelife() { \"$0\" \"$@\"; }; " + line, LANELIFE_PROGRAM});
  }

  /// Holds the file to one run of `input`, and returns its generation.
  std::string expect_exact(const std::string& name, const std::string& input) {
    const io::Pattern saved = load(name);
    const std::string generation = std::to_string(saved.generation);
    succeed("run " + input + "-o direct.rle --steps " + generation);
    EXPECT_GT(saved.generation, 0);
    EXPECT_TRUE(saved.cells == load("direct.rle").cells) << name;
    return generation;
  }

  /// Makes a named pipe that is open, but that nobody reads.
  void make_stalled_pipe(const std::string& name) {
    const std::filesystem::path path = sandbox.folder() / name;
    std::filesystem::remove(path);
    ASSERT_EQ(::mkfifo(path.c_str(), 0600), 0);
    stalled_.reset(::open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
  }
  [[nodiscard]] bool pipe_is_full() const {
    pollfd room{stalled_.get(), POLLOUT, 0};
    return ::poll(&room, 1, 0) == 0;
  }
  void fill_pipe() const {
    while (::write(stalled_.get(), "12345678", 8) > 0) continue;
  }

  void expect_kept(const std::string& name, const std::string& line) {
    const std::string before = sandbox.read(name);
    const Outcome outcome = shell("lanelife " + line);
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("overwritten|replace the input")) << line;
    EXPECT_EQ(sandbox.read(name), before) << line;
  }

 private:
  system::Descriptor stalled_;
};

TEST_F(Outputs, ARunIsSavedWhenItsReaderLeaves) {
  Session run = start("run " + busy_soup + for_ever + "--csv -o out.pbm 2>errors");
  run.wait_for("\n1,");
  run.stop_reading();
  EXPECT_EQ(run.wait(), 2);
  EXPECT_EQ(sandbox.read("errors"),
            "lanelife: cannot write to standard output: Broken pipe; saved generation " +
                expect_exact("out.pbm", busy_soup) + " to out.pbm\n");
}

TEST_F(Outputs, AClosedPipeIsAFailedWriteForEveryCommand) {
  for (const std::string& command : std::vector<std::string>{
           "run " + busy_soup + "--steps 1 -o out.rle", "settle xs4_33 -o out.mc",
           few_soups + "--steps 1 -o out.csv", "kernels", "--help"}) {
    const Outcome outcome = shell("exec 3> >(:); wait $!; lanelife " + command + " >&3");
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_EQ(outcome.err, "lanelife: cannot write to standard output: Broken pipe\n");
  }
  EXPECT_THAT(sandbox.list(), testing::ElementsAre("out.csv", "out.mc", "out.rle", "patterns"));
}

TEST_F(Outputs, ASignalSavesARunWhoseReaderHasStalled) {
  for (const std::string errors : {"", " 2>&1"}) {
    make_stalled_pipe("pipe");
    std::filesystem::remove(sandbox.folder() / "out.pbm");
    Session run = start("run " + busy_soup + for_ever + "--csv -o out.pbm >pipe" + errors);
    run.wait_until([&] { return pipe_is_full(); });
    run.signal(SIGTERM);
    EXPECT_EQ(run.wait(), 130);
    const std::string generation = expect_exact("out.pbm", busy_soup);
    EXPECT_THAT(run.rest(), EndsWith(errors.empty() ? generation + " to out.pbm\n" : ""));
  }
}

TEST_F(Outputs, ASignalEndsACommandThatCannotPrintItsSummary) {
  make_stalled_pipe("pipe");
  fill_pipe();
  for (const auto& [command, file] :
       std::vector<std::pair<std::string, std::string>>{{"run " + busy_soup + "--steps 1", "a.rle"},
                                                        {"settle xs4_33", "b.rle"},
                                                        {few_soups + "--steps 1", "c.csv"}}) {
    Session session = start(command + " -o " + file + " >pipe");
    session.wait_until([path = sandbox.folder() / file] { return exists(path); });
    session.signal(SIGTERM);
    EXPECT_EQ(session.wait(), 130) << command;
  }
}

TEST_F(Outputs, ASignalEndsACommandWhoseFileIsAStalledPipe) {
  for (const std::string command : {"run --soup 0.5 --size 1024x1024 --steps 1",
                                    "batch --soup 0.5 --size 64x64 --count 999 --steps 1"}) {
    make_stalled_pipe("pipe.npy");
    Session session = start(command + " -o pipe.npy");
    session.wait_until([&] { return pipe_is_full(); });
    session.signal(SIGTERM);
    EXPECT_EQ(session.wait(), 130) << command;
  }
}

TEST_F(Outputs, ALossIsAnnouncedOnceBeforeTheRun) {
  for (const std::string name : {"a.npy", "a.cells", "a.lif"}) {
    for (const std::string& command : {"run " + for_ever + "--checkpoint 1000 ",
                                       std::string("settle --max-steps 1000000000000 ")}) {
      Session session = start(command + busy_soup + "-o " + name);
      EXPECT_THAT(session.wait_for("keeps everything\n"),
                  testing::ContainsRegex("warning: .* cannot hold the rule B2/S.* the generation"));
    }
    const std::string errors = lanelife("run " + busy_soup + "--steps 3 -o " + name).err;
    EXPECT_EQ(std::ranges::count(errors, '\n'), 1) << errors;
  }
}

TEST_F(Outputs, ABatchWarnsIfNoFileWillHaveItsRule) {
  const std::string job = few_soups + "--steps 1 -o a.npy";
  EXPECT_THAT(lanelife(job + " --rule Life:P8,8").err, HasSubstr("hold the rule B3/S23:P8,8;"));
  EXPECT_THAT(lanelife(job + " --rule Life --rule B2/S").err, HasSubstr("cannot hold the rules;"));
  succeed(job);
  succeed(job + " --rule B2/S -o a.csv");
}

TEST_F(Outputs, NoneOverwritesAnotherKindOfFile) {
  const std::string job = few_soups + "--steps 1 ";
  sandbox.write("r.csv", "B2/S\n");
  std::filesystem::create_symlink("r.csv", sandbox.folder() / "r.npy");
  expect_kept("r.csv", job + "--rules r.csv -o ./r.csv");
  expect_kept("r.csv", job + "--rules r.csv -o r.npy");
  expect_kept("r.csv", job + "--rules /dev/stdin -o r.csv <r.csv");
  expect_kept("r.csv", job + "-o r.csv -o r.npy");
  std::filesystem::remove(sandbox.folder() / "r.csv");
  EXPECT_THAT(lanelife(job + "-o r.csv -o r.npy").err, HasSubstr("is also the .npy output"));

  succeed(job + "-o a.npy");
  sandbox.write("a.csv", sandbox.read("a.npy"));
  expect_kept("a.csv", "batch a.csv --steps 1 -o a.csv");
  expect_kept("a.npy", "batch - --count 1 --steps 1 -o a.npy <a.npy");
  sandbox.write("a.gif", "3o!");
  expect_kept("a.gif", "run a.gif --steps 1 -o a.gif");
  succeed("convert xs4_33 -o a.png");
  expect_kept("a.png", "convert - --scale 2 -o a.png <a.png");
}

TEST_F(Outputs, AReplayCommandWorksWhateverTheFileIsCalled) {
  for (const std::string name : {"-x.npy", "\x1b[31m\n'\xc3\xa9\xff.npy"}) {
    succeed(few_soups + "--steps 0 -o ./" + name);
    const auto record =
        nlohmann::json::parse(succeed("batch --settle --json -- " + name)).at("longest_lived");
    const Outcome alone = shell(record.at("replay").get<std::string>() + " --json");
    EXPECT_EQ(nlohmann::json::parse(alone.out).at("longest_lived"), record);
    EXPECT_FALSE(contains(succeed("batch --settle -- " + name), "\x1b"));
  }
}

TEST_F(Outputs, ThereIsNoReplayOnceTheInputIsReplaced) {
  succeed(few_soups + "--steps 0 -o a.npy");
  const auto summary = nlohmann::json::parse(succeed("batch a.npy --settle --json -o a.npy"));
  EXPECT_TRUE(summary.at("longest_lived").at("replay").is_null());
  EXPECT_THAT(succeed("batch a.npy --settle -o a.npy"), EndsWith("has replaced the input\n"));
}

TEST_F(Outputs, SettleSavesWhenMemoryRunsOut) {
  const Outcome outcome = lanelife("settle patterns/gosper-gun.rle --max-memory 600K -o out.rle");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err,
              EndsWith("600 KiB; saved generation " +
                       expect_exact("out.rle", "patterns/gosper-gun.rle ") + " to out.rle\n"));
}

// Sanitizers keep much memory of their own.
#ifndef LANELIFE_SANITIZED

class OutputsOfGrowth : public Outputs {
 protected:
  /// A hundred dominoes, far apart, each of which grows for ever.
  OutputsOfGrowth() {
    std::string cells;
    for (int domino = 0; domino < 100; ++domino) cells += "2o100000b";
    sandbox.write("one.rle", "x = 0, y = 0, rule = B1/S012345678\n2o!");
    sandbox.write("many.rle", "x = 0, y = 0, rule = B1/S012345678\n" + cells + "!");
  }

  void expect_whole(const std::string& name, const std::string& errors) {
    // Under this limit the cells stay in runs, which is quicker than filling their bounding box.
    const io::Pattern saved = io::load(sandbox.folder() / name, {.max_memory = 200 << 20});
    const std::string generation = std::to_string(saved.generation);
    const auto one = nlohmann::json::parse(succeed("run one.rle --json --steps " + generation));
    EXPECT_GT(saved.generation, 0);
    EXPECT_EQ(saved.cells.population(), 100 * one.at("population").get<std::uint64_t>());
    EXPECT_THAT(errors, HasSubstr(name));
  }
};

TEST_F(OutputsOfGrowth, PeakMemoryStaysWithinTheLimitPlus16MiB) {
  for (const auto& [command, saved] :
       std::vector<std::pair<std::string, std::string>>{{"run --steps 50000 -o a.rle", "a.rle"},
                                                        {"run --steps 50000 -o b.mc", "b.mc"},
                                                        {"run --steps 50000 -o c.pbm", "c.pbm.rle"},
                                                        {"settle -o d.rle", "d.rle"}}) {
    Session session = start(command + " many.rle --max-memory 40M");
    EXPECT_EQ(session.wait(), 2) << command;
    EXPECT_LE(session.peak_memory(), (40 + 16) << 20) << command;
    expect_whole(saved, session.rest());
  }
}

TEST_F(OutputsOfGrowth, ARunIsSavedUnderUlimit) {
  for (const std::string options : {"", " --max-memory 1G"}) {
    std::filesystem::remove(sandbox.folder() / "out.rle");
    const Outcome outcome =
        shell("ulimit -v 50000; lanelife run many.rle --steps 50000 -o out.rle" + options);
    EXPECT_EQ(outcome.status, 2);
    expect_whole("out.rle", outcome.err);
  }
}

// A stack takes 8 MiB, so these leave every amount of address space after the last one that fits.
TEST_F(OutputsOfGrowth, ThreadsLeaveRoomForTheSave) {
  for (int kib = 28'000; kib < 36'200; kib += 1000) {
    std::filesystem::remove(sandbox.folder() / "out.rle");
    const Outcome outcome = shell("ulimit -v " + std::to_string(kib) +
                                  "; lanelife run many.rle --steps 50000 --threads 8 -o out.rle");
    EXPECT_EQ(outcome.status, 2) << kib;
    expect_whole("out.rle", outcome.err);
  }
}

TEST_F(Outputs, ASettleThatCannotStartLeavesTheOutputAlone) {
  const Outcome outcome = shell(
      "echo old >out.rle; lanelife settle --soup 0.5 --size 4096x4096 --max-memory 10M -o out.rle;"
      "cat out.rle");
  EXPECT_THAT(outcome.err, testing::HasSubstr("memory limit"));
  EXPECT_EQ(outcome.out, "old\n");
}

TEST_F(Outputs, ARunIsSavedAtItsLimitOfCpuTime) {
  const Outcome outcome = shell(
      "ulimit -S -t 1; lanelife run --soup 0.5 --size 256x256 --no-skip --steps 1000000000000 "
      "-o out.rle");
  EXPECT_EQ(outcome.status, 130);
  EXPECT_THAT(outcome.err, testing::HasSubstr("; saved generation "));
}

TEST_F(Outputs, WatchingAGliderOnAHugeBoardFillsNoBoard) {
  for (const std::string options : {"-o out.rle", "--csv", "-o out.mc --checkpoint 0"}) {
    Session run(sandbox.folder(),
                "run patterns/glider.rle --size 65536x65536 --steps 1000 " + options,
                Session::Through::terminal);
    EXPECT_EQ(run.wait(), 0);
    EXPECT_LE(run.peak_memory(), 64 << 20) << options;  // The board would take 512 MiB.
  }
}

#endif

}  // namespace
}  // namespace lanelife::test
