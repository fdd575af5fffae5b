#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include <lanelife/kernels.hpp>

#include "fixture.hpp"

namespace lanelife::test {
namespace {

const std::string glider = "run patterns/glider.rle --steps 1 ";
/// Would not end in a lifetime, so what refuses it did so before the run.
const std::string endless = "run patterns/gosper-gun.rle --steps 1000000000000000 ";

class BadInput : public CommandLine {
 protected:
  /// Status 2, no result, no new file, and one line of error that contains `cause`.
  void expect_refusal(const std::string& line, const std::string& cause,
                      const RunOptions& options = {}) {
    const std::vector<std::string> files = sandbox.list();
    const Outcome outcome = lanelife(line, options);
    SCOPED_TRACE(testing::Message() << "lanelife " << line << '\n' << outcome);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(outcome.err.starts_with("lanelife: ") && outcome.err.ends_with('\n'));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
    EXPECT_TRUE(contains(outcome.err, cause)) << "does not say " << cause;
    EXPECT_EQ(sandbox.list(), files);
  }

  /// The message must name the option and quote the value.
  void expect_bad_values(const std::string& command, const std::string& option,
                         const std::vector<std::string>& values) {
    const std::string start = command + option + " ";
    for (const std::string& value : values) {
      expect_refusal(start + value, option + ": expected");
      expect_refusal(start + value, value);
    }
  }
};

TEST_F(BadInput, BatchOptions) {
  const std::string soups = "batch --soup 0.5 --size 8x8 --count 4 ";
  const std::string steps = soups + "--steps 1 ";
  expect_refusal("batch --steps 1", "an input is required");
  expect_refusal("batch --soup 0.5 --count 4 --steps 1", "--soup needs --size");
  expect_refusal("batch --soup 0.5 --size 8x8 --steps 1", "--soup needs --count");
  expect_refusal(soups, "--steps N or --settle is required");
  expect_refusal(steps + "--settle", "not both");
  expect_refusal(steps + "in.npy", "not both");
  expect_refusal(steps + "--max-steps 5", "--max-steps needs --settle");
  expect_refusal(steps + "--pairs -o out.csv", "--pairs needs -o with a .npy");
  expect_refusal(steps + "-o out.rle", "must be .csv or .npy");
  expect_refusal(steps + "-o a.csv -o b.csv", "only one .csv");
  expect_refusal(steps + "-o nowhere/out.csv", "cannot write nowhere/out.csv");
  expect_refusal(steps + "--rule Life:P9,8", "B3/S23:P9,8 disagrees with --size 8x8");
  expect_refusal(steps + "--rule Life:T0,8",
                 "needs finite bounds, not a tube of height 8 and endless width");
  expect_refusal(steps + "--rule Life:T0,0", "needs finite bounds, not the unbounded plane");
  expect_refusal("run --soup 0.5 --size 8x8 --rule Life:T0,0 --steps 1",
                 "the bounds in --rule, the unbounded plane");
  expect_refusal(steps + "--index 18446744073709551613", "below 2^64");
  expect_refusal(steps + "--max-memory 100", "over the memory limit");
  sandbox.write("rules.txt", "Life\n\n  B9/S23\n");
  expect_refusal(steps + "--rules rules.txt", "rules.txt:3:3: ");
  for (const std::string two : {"B3/S23,B36/S23", "B3/S23 B36/S23", "23/3\t23/36"}) {
    sandbox.write("rules.txt", two);
    expect_refusal(steps + "--rules rules.txt", "rules.txt:1:1: ");
  }
  sandbox.write("rules.txt", "# None yet\n");
  expect_refusal(steps + "--rules rules.txt", "has no rules");
}

TEST_F(BadInput, BatchFiles) {
  succeed("batch --soup 0.5 --size 8x8 --count 4 --steps 0 -o in.npy");
  const std::string array = "batch in.npy --steps 1 -o out.csv ";
  expect_refusal(array + "--seed 1", "--seed needs --soup");
  expect_refusal(array + "--size 8x9", "--size 8x9 disagrees with the array's boards of 8x8");
  expect_refusal(array + "--index 5", "goes past the array's 4 boards");
  expect_refusal(array + "--index 2 --count 3", "goes past the array's 4 boards");
  expect_refusal("batch patterns/glider.rle --steps 1", "not a NumPy .npy file");

  std::string cut = sandbox.read("in.npy");
  cut.pop_back();
  sandbox.write("in.npy", cut);
  sandbox.write("out.csv", "earlier");
  expect_refusal(array + "--count 1", "in.npy: the file is cut off");
  expect_refusal("batch - --steps 1 -o out.csv", "the file is cut off", {.input = cut});
  EXPECT_EQ(sandbox.read("out.csv"), "earlier");
}

TEST_F(BadInput, Usage) {
  expect_refusal("", "a command is required");
  expect_refusal("fly", "unknown command 'fly'");
  expect_refusal("--fast", "unknown option '--fast'");
  expect_refusal("run patterns/glider.rle --stpes 5", "unknown option '--stpes'");
  expect_refusal(glider + "other.rle", "unexpected argument 'other.rle'");
  expect_refusal(glider + "kernels", "'kernels'");
  expect_refusal(glider + "--steps 2", "--steps is given more than once");
  expect_refusal(glider + "--json=false", "json");
  expect_refusal("run patterns/glider.rle", "--steps N is required");
  expect_refusal("run patterns/glider.rle --steps", "--steps");
  expect_refusal("convert patterns/glider.rle", "-o FILE is required");
  expect_refusal("run patterns/glider.rle --steps 1 --every 2", "--every needs --csv");
  expect_refusal("run patterns/glider.rle --steps 1 --csv --every 0", "at least 1");
  expect_refusal("run patterns/glider.rle --steps 1 --csv --json", "--csv or --json");
}

TEST_F(BadInput, Check) {
  expect_bad_values("check ", "--share", {"0", "1.5", "nan"});
  expect_bad_values("check ", "--timeout", {"0", "1e30", "soon"});
  expect_refusal("check --kernel mmx", "'mmx' is unknown");
  expect_refusal("check --plugin missing.so", "cannot load 'missing.so'");
  expect_refusal("check --plugin patterns/glider.rle", "cannot load 'patterns/glider.rle'");
  expect_refusal("check --junit missing/check.xml", "missing/check.xml");
  expect_refusal("check --save-in missing", "'missing' is not a folder");
  expect_refusal("check --replay patterns/glider.rle", "has no bounds");
  expect_refusal("check --replay patterns/glider.rle --long", "cannot go with --long");
  sandbox.write("case.rle",
                "#C lanelife check: generations=1 tuning=old\nx=1,y=1,rule=B3/S23:T1,1\no!");
  expect_refusal("check --replay case.rle", "'tuning=old'");
}

TEST_F(BadInput, NoInputOrTwo) {
  expect_refusal("run --steps 1", "an input is required");
  expect_refusal("run '' --steps 1", "a file name");
  expect_refusal(glider + "--soup 0.5 --size 8x8", "not both");
  expect_refusal(glider + "--seed 1", "--seed needs --soup");
  expect_refusal(glider + "--index 1", "--index needs --soup");
  expect_refusal("run --soup 0.5 --steps 1", "--soup needs --size");
  expect_refusal("run --soup 0.5 --steps 1 --rule B3/S23:T0,0", "--soup needs --size");
}

TEST_F(BadInput, Numbers) {
  const std::vector<std::string> not_counts = {"-1",   "18446744073709551616",
                                               "ten",  "1.5",
                                               "1e-3", "1.25e1",
                                               "1e20", "e3",
                                               "1e",   "1.xe3",
                                               "0x10", "5x",
                                               "''"};
  const std::string soup = "run --steps 1 --size 8x8 ";
  expect_bad_values("run patterns/glider.rle ", "--steps", not_counts);
  expect_bad_values(soup + "--soup 0.5 ", "--seed", not_counts);
  expect_bad_values(soup + "--soup 0.5 ", "--index", not_counts);
  expect_bad_values(glider, "--threads", {"-1", "4097", "4294967297", "all"});
  expect_bad_values(soup, "--soup", {"nan", "inf", "-0.1", "1.01", "50%", "1e999", "0,5", "''"});
  expect_bad_values(glider, "--max-memory",
                    {"0", "-1G", "G", "0.1", "1Q", "1GG", "1.2.3M", "nan", "99999999T", "''"});
}

TEST_F(BadInput, StandardOutputAndWindows) {
  const std::string run = "run xq4_153 --steps 1 ";
  expect_refusal(run + "-o - --csv", "either --csv or -o -");
  expect_refusal(run + "-o - --checkpoint 1", "--checkpoint needs a file");
  expect_refusal(run + "-o - --output-format jpeg", "must be rle, cells");
  expect_refusal(run + "-o a.rle --output-format mc", "--output-format needs -o -");
  expect_refusal("convert xq4_153 -o - --output-format gif", "only run makes a GIF");
  expect_refusal("batch --soup 0.5 --size 4x4 --count 1 --steps 1 -o - -o -", "only one -");
  expect_refusal(run + "--window 0,0,4x4 -o a.rle", "--window needs -o FILE.png");
  for (const char* window : {"4x4", "0,0,0x4", "0,0,4x4,", "0,0,4", "4611686018427387903,0,2x2"}) {
    expect_refusal(run + "-o a.png --window " + window, "such as -20,-10,64x48");
  }
}

TEST_F(BadInput, Sizes) {
  expect_bad_values(glider, "--size",
                    {"0x0", "0x5", "5x0", "-5x5", "5x-5", "5", "5x", "x5", "5x5x5", "5,5", "''",
                     "4611686018427387904x1", "18446744073709551621x5"});
  expect_refusal(glider + "--size 2x7", "2x7");
  expect_refusal(glider + "--size 8x9 --rule B3/S23:T8,8", "8x9");
  expect_refusal("run --soup 0.5 --steps 1 --size 8x9 --rule B3/S23:T8,8", "8x9");
}

TEST_F(BadInput, MoreMemoryThanTheLimit) {
  expect_refusal("run --soup 0.5 --steps 1 --size 4294967296x4294967296", "memory");
  expect_refusal("run --soup 0.5 --steps 1 --size 4096x4096 --max-memory 1M", "memory");
  expect_refusal("convert --soup 0.5 --size 4096x4096 --max-memory 1M -o a.pbm", "memory");
  expect_refusal("convert patterns/glider.rle --size 4096x4096 --max-memory 1M -o a.pbm", "memory");
}

TEST_F(BadInput, ASoupWithNoRoomToStepIsNeverFilled) {
  const auto largest_child_kib = [] {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
  };
  const long allowed = std::max(largest_child_kib(), 256L << 10);  // Half of the board.
  expect_refusal("run --soup .5 --size 65536x65536 --kernel scalar --max-memory 1G --steps 1",
                 "with kernel 'scalar' needs");
  EXPECT_LE(largest_child_kib(), allowed);
}

TEST_F(BadInput, AGenerationPastTheLastOne) {
  expect_refusal("run - --steps 18446744073709551615", "generation",
                 {.input = "#CXRLE Pos=0,0 Gen=5\nx = 2, y = 2\n2o$2o!\n"});
}

TEST_F(BadInput, KernelsAndRules) {
  expect_refusal(glider + "--rule B9/S23", "B9/S23");
  expect_refusal(glider + "--kernel warp", "warp");
  expect_refusal(glider + "--kernel ''", "--kernel");
  expect_refusal("convert patterns/glider.rle -o a.pbm --kernel warp", "warp");
  const RunOptions warp{.environment = {{"LANELIFE_KERNEL", "warp"}}};
  expect_refusal(glider, "LANELIFE_KERNEL", warp);
  expect_refusal("kernels", "LANELIFE_KERNEL", warp);

  // No machine has both SSE2 and NEON.
  const std::vector<KernelInfo> all = kernels();
  const auto foreign = std::ranges::find(all, false, &KernelInfo::supported);
  ASSERT_NE(foreign, all.end());
  const std::string name(foreign->name);
  expect_refusal(glider + "--kernel " + name, name);
  expect_refusal(glider, name, {.environment = {{"LANELIFE_KERNEL", name}}});
}

TEST_F(BadInput, Files) {
  const std::string broken = "x = 3, y = 1\n2o?!\n";
  sandbox.write("broken.rle", broken);
  expect_refusal("run broken.rle --steps 1", "broken.rle:2:3: ");
  expect_refusal("run - --steps 1", "standard input:2:3: ", {.input = broken});
  expect_refusal("run - --steps 1", "standard input");
  expect_refusal("run absent.rle --steps 1", "absent.rle");
  expect_refusal("run patterns --steps 1", "patterns");
  expect_refusal("run two\nlines.rle --steps 1", "lines.rle");
}

TEST_F(BadInput, AnOutputThatCannotBeWrittenIsFoundBeforeTheRun) {
  std::filesystem::create_directory(sandbox.folder() / "folder.rle");
  expect_refusal(endless + "-o out.xyz", "out.xyz");
  expect_refusal(endless + "-o absent/out.rle", "absent/out.rle");
  expect_refusal(endless + "-o folder.rle", "folder.rle");
  expect_refusal(endless + "-o ''", "a file name");
}

TEST_F(BadInput, AFailedCommandLeavesTheOldOutput) {
  sandbox.write("out.rle", "precious");
  expect_refusal("run absent.rle --steps 1 -o out.rle", "absent.rle");
  EXPECT_EQ(sandbox.read("out.rle"), "precious");
}

TEST_F(BadInput, AFullStandardOutput) {
  for (const std::string line : {"run patterns/glider.rle --steps 1", "kernels --json", "--help"}) {
    expect_refusal(line, "cannot write to standard output", {.output_to = "/dev/full"});
  }
}

}  // namespace
}  // namespace lanelife::test
