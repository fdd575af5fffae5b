// The builds here are scripts that report set times and counts, so no test depends on a clock.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "support/sandbox.hpp"

namespace lanelife::test {
namespace {

namespace fs = std::filesystem;

// A test puts its own shell code between these halves, where it can read $kernel and $steps.
constexpr const char* build_start = R"(#!/bin/sh
command=$1 words="$*" seconds=1 per_step=1000000 cells=1000 compiler='GCC: (Test) 12.2.0'
kernels='{"name":"sse2","supported":true},{"name":"scalar","supported":true}'
while [ $# -gt 1 ]; do
  case $1 in --steps) steps=$2 ;; --kernel) kernel=$2 ;; -o) image=$2 ;; esac
  shift
done
)";
constexpr const char* build_end = R"(
wide='{"name":"avx512","supported":'${AVX512:-true}'}'
[ $command = kernels ] && echo "[$kernels,$wide]" && exit
case $image in
  *.pbm) echo "P1 2 2 $cells" >"$image" ;;
  *.npy) printf 'header\n%s' $cells | tr 01 '\000\001' >"$image" ;;
esac
total=$((900000000 + per_step * steps))
[ -n "$PROFILE" ] && echo "summary: $total" >"$PROFILE"
echo "{\"seconds\":$seconds}"
)";
constexpr const char* valgrind = R"(#!/bin/sh
while [ "${1#--}" != "$1" ]; do
  case $1 in --callgrind-out-file=*) export PROFILE="${1#*=}" ;; esac
  shift
done
AVX512=false exec "$@"
)";

class Compare : public testing::Test {
 protected:
  Compare() {
    script("fakes/valgrind", valgrind);
    build("old");
  }

  void script(const std::string& name, const std::string& text) {
    fs::create_directories((sandbox.folder() / name).parent_path());
    sandbox.write(name, text);
    fs::permissions(sandbox.folder() / name, fs::perms::owner_all);
  }

  void build(const std::string& folder, const std::string& settings = "") {
    script(folder + "/bin/lanelife", build_start + settings + build_end);
  }

  std::string shell(const std::string& line) {
    const Outcome outcome = sandbox.run("sh", {"-ec", line});
    EXPECT_EQ(outcome.status, 0) << outcome;
    return outcome.out;
  }

  /// Each of `texts` must be in the table or the messages.
  void expect(const std::vector<std::string>& arguments, int status,
              const std::vector<std::string>& texts = {}) {
    const std::string path = (sandbox.folder() / "fakes:").string() + std::getenv("PATH");
    last = sandbox.run(LANELIFE_COMPARE, arguments, {.environment = {{"PATH", path}}});
    EXPECT_EQ(last.status, status) << last;
    for (const std::string& text : texts)
      EXPECT_THAT(last.out + last.err, testing::HasSubstr(text));
  }

  Sandbox sandbox;
  Outcome last;
};

TEST_F(Compare, PassesWithinTheToleranceAndLeavesOutTheReferenceSteppers) {
  build("new", "seconds=1.04");
  expect(
      {"old", "new/bin/lanelife"}, 0,
      {"| avx512 | 1024x1024, 256 generations | 0.3 | 0.3 | +4.0% | +4.0% to +4.0% | 30 | pass |"});
  EXPECT_THAT(last.out, testing::Not(testing::HasSubstr("scalar")));
  expect({"old", "new", "--tolerance", "3", "--kernel", "sse2"}, 1);
}

TEST_F(Compare, OneSlowWorkloadIsARegression) {
  build("new", R"([ "$kernel $steps" = "sse2 256" ] && seconds=1.15)");
  expect({"old", "new"}, 1, {"`new` against `old`: regression", "+15.0% | 30 | **regression**"});
  expect({"old", "new", "--kernel", "avx512"}, 0);
  expect({"new", "old", "--kernel", "sse2"}, 0, {"pass: faster"});
}

TEST_F(Compare, GatesShortCallsAndBatches) {
  const auto expect_only = [&](const std::string& words, const std::string& call) {
    for (const std::string fault : {"seconds=1.15 per_step=1150000", "cells=0100"}) {
      build("new", "case $words in " + words + ") " + fault + " ;; esac");
      const char* timing = fault.starts_with("cells") ? "--budget=0" : "--budget=60";
      for (const char* mode : {timing, "--instructions"}) {
        expect({"old", "new", "--kernel", "sse2", mode}, 1);
        EXPECT_THAT(last.out, testing::ContainsRegex(". " + call + " .[^\n]*\\*\\*"));
        EXPECT_EQ(std::ranges::count(last.out, '*'), 4) << last;
      }
    }
  };
  expect_only("'run --csv --every 1 '*64x64*", "64x64, 16384 generations, 1 a call");
  expect_only("'batch '*'--count 4096 '*", "4096 boards of 64x64, 1 generation");
}

TEST_F(Compare, ABaselineWithoutShortCallsOrBatchesGatesTheRest) {
  expect({"counts.json", "old", "--record", "--kernel", "sse2"}, 0);
  // Takes out the four lines of each such call, and then a comma that is left at the end.
  shell(
      "sed -i '/a call\\|boards of/,+3d' counts.json && sed -zi 's/},\\(\\s*}\\)/}\\1/' "
      "counts.json");
  expect({"counts.json", "old", "--kernel", "sse2"}, 0,
         {"+0.0% | pass", "1 a call | | | | skipped: not in the baseline"});
  build("new", "per_step=1050000");
  expect({"counts.json", "new", "--kernel", "sse2"}, 1);
}

TEST_F(Compare, TurnsSkippingOffForDenseWorkInTheBuildsThatHaveIt) {
  build("old", "case $words in *--no-skip*) exit 2 ;; esac");
  build("new",
        "case $words in *--help) echo --no-skip ;; "
        "*.rle*--no-skip*|*--no-skip*'--steps 4096'*) exit 2 ;; "
        "*.rle*|*'--steps 4096'*|*--no-skip*) ;; *) seconds=2 ;; esac");
  expect({"old", "new", "--kernel", "sse2"}, 0, {"+0.0%"});
}

TEST_F(Compare, GatesSparseWork) {
  build("new", "case $words in *.rle*'--steps 5206'*) seconds=2 per_step=2000000 ;; esac");
  expect({"old", "new", "--kernel", "sse2"}, 1,
         {"acorn on the plane, 5206 generations", "+100.0%"});
  expect({"old", "new", "--kernel", "sse2", "--instructions"}, 1, {"**regression**"});
}

TEST_F(Compare, IsInconclusiveWhenTheBudgetEndsFirst) {
  expect({"old", "old", "--budget", "0"}, 3,
         {"| 1 | inconclusive: the budget allowed 1 of the 30 pairs"});
}

TEST_F(Compare, ALargeDifferenceTakesFewPairsHoweverShortTheBudget) {
  build("new", "seconds=9");
  expect({"old", "new", "--kernel", "sse2", "--budget", "1e-6"}, 1,
         {"+800.0% |  | 5 | **regression**"});
  expect({"new", "old", "--kernel", "sse2", "--budget", "1e-6"}, 0, {"| 5 | pass: faster"});
}

TEST_F(Compare, OneVerySlowRunIsNoRegression) {
  build("new",
        "[ $command = run ] && [ -z \"$image\" ] && [ -n \"$steps\" ] && mkdir once 2>/dev/null && "
        "seconds=9");
  expect({"old", "new", "--kernel", "sse2", "--budget", "1e-6"}, 3, {"allowed 2 of the 30 pairs"});
}

TEST_F(Compare, AQuickWrongAnswerFailsEvenWithTheRightPopulation) {
  build("new", "seconds=0.5 per_step=1000 cells=0100");
  expect({"old", "new"}, 1, {"the final boards differ"});
  expect({"old", "new", "--instructions"}, 1, {"the final boards differ"});
  expect({"counts.json", "old", "--record"}, 0);
  expect({"counts.json", "new"}, 1, {"the final boards differ"});
}

TEST_F(Compare, ASideThatBreaksFails) {
  build("new", "[ $command = run ] && kill -SEGV $$");
  expect({"old", "new"}, 1, {"NEW ended with Segmentation fault"});
  build("new", "seconds=0");
  expect({"old", "new"}, 1, {"NEW reported no time"});
}

TEST_F(Compare, AKernelThatWasNotComparedIsNoPass) {
  build("new", "AVX512=false");
  expect({"old", "new"}, 3, {"inconclusive: only in OLD"});
  expect({"new", "new", "--kernel", "avx512"}, 3, {"cannot run here"});
}

TEST_F(Compare, CountsTheSteppingAloneAgainstABaseline) {
  expect({"counts.json", "old"}, 3, {"no baseline for gcc 12.2.0"});
  expect({"counts.json", "old", "--record"}, 0);
  EXPECT_THAT(sandbox.read("counts.json"), testing::HasSubstr("\"instructions\": 3000000,"));
  expect({"counts.json", "old"}, 0, {"+0.0% | pass", "skipped: cannot run here"});
  build("new", "per_step=999999");
  expect({"counts.json", "new"}, 0, {"+0.0% | pass"});
  build("new", "per_step=950000");
  expect({"counts.json", "new"}, 0, {"-5.0% | pass: fewer"});  // .ci/run looks for these words.
  build("new", "per_step=1050000");
  expect({"counts.json", "new"}, 1, {"0.0596 | 0.0626 | +5.0% | **regression**"});
  expect({"old", "new", "--instructions"}, 1, {"+5.0% | **regression**"});
}

TEST_F(Compare, EachCompilerHasItsOwnBaseline) {
  build("new", "per_step=2000000 compiler='Test clang version 14.0.6'");
  expect({"counts.json", "old", "--record"}, 0);
  expect({"counts.json", "new"}, 3, {"no baseline for clang 14.0.6"});
  expect({"counts.json", "new", "--record"}, 0);
  expect({"counts.json", "new"}, 0);
  expect({"counts.json", "old"}, 0);
}

TEST_F(Compare, AFailedRecordingKeepsTheBaseline) {
  expect({"counts.json", "old", "--record"}, 0);
  const std::string before = sandbox.read("counts.json");
  build("new", R"([ "$steps" = 256 ] && exit 1)");
  expect({"counts.json", "new", "--record"}, 2, {"NEW ended with status 1"});
  EXPECT_EQ(sandbox.read("counts.json"), before);
}

TEST_F(Compare, BuildsRevisionsWithoutTouchingTheWorkTree) {
  sandbox.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
project(fake NONE)
add_custom_target(lanelife_program cp -R ${PROJECT_SOURCE_DIR}/old/bin .))");
  const std::string commit =
      "git add .; git -c user.name=Test -c user.email=test@example.com commit -q --no-gpg-sign -m "
      ".";
  shell("git init -q; " + commit);
  build("old", "seconds=2");
  shell(commit);
  build("old", "seconds=3");
  expect({"HEAD~", "HEAD", "--kernel", "sse2"}, 1, {"+100.0%"});
  EXPECT_EQ(shell("git status --porcelain"), " M old/bin/lanelife\n");
}

TEST_F(Compare, DrivesTheRealProgramAndPlugins) {
  const auto once = [&](const char* old_side, const char* new_side, int status, const char* text) {
    expect({old_side, new_side, "--kernel", "portable", "--budget", "0"}, status, {text});
  };
  once(LANELIFE_PROGRAM, LANELIFE_PROGRAM, 3, "| 1 | inconclusive");
  for (const char* call : {"16 a call", "boards of 25x25, 256 generations"}) {
    EXPECT_THAT(last.out,
                testing::ContainsRegex(call + std::string(" . [0-9][^\n]* 1 . inconclusive")));
  }
  once(LANELIFE_PROGRAM, RIGHT_PLUGIN, 3, "| 1 | inconclusive");
  EXPECT_THAT(last.out, testing::Not(testing::ContainsRegex("a call|boards of")));
  once(LANELIFE_PROGRAM, IDLE_PLUGIN, 1, "the final boards differ");
  expect({IDLE_PLUGIN, IDLE_PLUGIN, "--budget", "0"}, 3, {"| plugin |", "| 1 | inconclusive"});
  expect({IDLE_PLUGIN, CRASH_PLUGIN}, 1, {"NEW ended with Aborted"});
  expect({IDLE_PLUGIN, FOREIGN_PLUGIN}, 3, {"skipped: cannot run here"});
  expect({IDLE_PLUGIN, SMALL_PLUGIN}, 3, {"does not support 1024x1024"});
}

TEST_F(Compare, RefusesBadUsageInOneLine) {
  script("other", "#!/bin/sh\necho hello\n");
  sandbox.write("text.so", "hello");
  sandbox.write("bad.json", "[1]");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"old"}, "NEW"},
      {{"old", "nothing"}, "'nothing' is not a program"},
      {{"old", "other"}, "does not list its kernels"},
      {{"old", "text.so"}, "does not list its kernels"},
      {{"old", "old", "old"}, "unexpected argument"},
      {{"old", "old", "--kernel", "sse2,mmx"}, "'mmx'"},
      {{"old", "old", "--tolerance", "-1"}, "--tolerance"},
      {{"old", "old", "--record"}, "--record needs"},
      {{"old", "old", "--instructions", "--budget", "1"}, "--budget"},
      {{"bad.json", "old", "--record"}, "bad.json is not a baseline"}};
  for (const auto& [arguments, cause] : cases) {
    expect(arguments, 2, {cause});
    EXPECT_EQ(last.out, "");
    EXPECT_THAT(last.err, testing::StartsWith("lanelife-compare: "));
    EXPECT_EQ(last.err.find('\n'), last.err.size() - 1) << last;
  }
}

}  // namespace
}  // namespace lanelife::test
