#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include <lanelife/kernels.hpp>

#include "fixture.hpp"

namespace lanelife::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Check : public CommandLine {
 protected:
  Check() {
    std::filesystem::copy(LANELIFE_EXAMPLE_PLUGIN, sandbox.folder() / "good.so");
    std::filesystem::copy(LANELIFE_FLAWED_PLUGIN, sandbox.folder() / "flawed.so");
  }

  static RunOptions with(const std::string& flaw) { return {.environment = {{"FLAW", flaw}}}; }

  [[nodiscard]] Outcome check_flawed(const std::string& flaw, const std::string& options) const {
    return lanelife("check --plugin flawed.so" + options, with(flaw));
  }

  static json failure_in(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 1) << outcome;
    return json::parse(outcome.out).at("kernels").at(0).at("failure");
  }

  /// What the failure's own command line reports, when a shell reads it.
  [[nodiscard]] json replayed(const json& failure, const std::string& flaw) const {
    const std::string command = failure.at("replay").get<std::string>() + " --json";
    return failure_in(sandbox.run("/bin/bash", {"-c", command}, with(flaw)));
  }
};

struct Flaw {
  const char* name;
  const char* cause;
  int width, height;  ///< The most that the shrunk board may have.
};

void PrintTo(const Flaw& flaw, std::ostream* out) { *out << flaw.name; }

class FlawedKernel : public Check, public testing::WithParamInterface<Flaw> {};

TEST_P(FlawedKernel, IsCaughtShrunkAndReplayed) {
  const Flaw& flaw = GetParam();
  const json failure = failure_in(check_flawed(flaw.name, " --json"));
  EXPECT_THAT(failure.at("cause").get<std::string>(), HasSubstr(flaw.cause));
  EXPECT_LE(failure.at("size").at(0), flaw.width);
  EXPECT_LE(failure.at("size").at(1), flaw.height);
  EXPECT_THAT(failure.at("replay").get<std::string>(), HasSubstr("--replay"));
  EXPECT_EQ(replayed(failure, flaw.name), failure);
  succeed("check --plugin good.so --replay " + failure.at("file").get<std::string>());
}

constexpr Flaw flaws[] = {
    {"no_wrap_left", "cell (0, ", 4, 4},
    {"no_wrap_right", "should be", 4, 4},
    {"no_wrap_top", ", 0) is", 4, 4},
    {"no_wrap_bottom", "should be", 4, 4},
    {"no_wrap_corner", "cell (0, 0)", 66, 4},
    {"carry_between_words", "cell (64, ", 66, 4},
    {"carry_between_lanes", "cell (256, ", 258, 4},
    {"seam_between_bands", ", 128) is", 4, 130},
    {"eight_as_none", "is alive and should be dead", 3, 3},
    {"one_neighbourhood_at_one_bit", "cell (437, ", 439, 3},
    {"one_width", "cell (708, ", 709, 4},
    {"one_height", ", 210) is", 4, 211},
    {"sixteen_bit_rows", ", 65536) is", 4, 65'538},
    {"assumes_no_padding", "cell (0, 0)", 1, 2},
    {"assumes_alignment", "cell (0, 0)", 1, 1},
    {"dirty_tail", "left bits set past the width in row 0", 63, 1},
    {"write_between_rows", "wrote past the end of row 0, at its word 1", 1, 2},
    {"write_before", "wrote before the board, at word -1", 65, 1},
    {"write_after", "wrote past the end of row 0, at its word 2", 65, 1},
    {"read_before", "SIGSEGV", 1, 1},
    {"read_after", "SIGSEGV", 129, 1},
    {"write_to_input", "wrote to its input", 1, 1},
    {"write_to_input_undone", "SIGSEGV", 1, 1},
    {"crash", "SIGABRT", 100, 3},
    {"exit", "ended its process with status 0", 1, 4},
};
INSTANTIATE_TEST_SUITE_P(, FlawedKernel, testing::ValuesIn(flaws),
                         [](const auto& flaw) { return flaw.param.name; });

/// These show only after other calls, or in cases too large to shrink far.
class RareFlaw : public Check, public testing::WithParamInterface<const char*> {};

TEST_P(RareFlaw, IsCaught) {
  const json failure = failure_in(check_flawed(GetParam(), " --json --budget 1e9"));
  EXPECT_THAT(failure.at("cause").get<std::string>(), testing::ContainsRegex("should be|SIGABRT"));
}

INSTANTIATE_TEST_SUITE_P(, RareFlaw,
                         testing::Values("own_copy", "stale_shape", "sixteen_bit_calls",
                                         "twenty_four_bit_cells", "beyond_300", "beyond_10000",
                                         "sixteen_bit_count", "twenty_bit_count",
                                         "large_boards_in_pairs", "long_calls_on_wide_boards",
                                         "whole_vectors", "far_rows", "deep_passes"),
                         [](const auto& flaw) { return flaw.param; });

TEST_F(Check, CatchesANarrowCounterHoweverSmallTheBudget) {
  const json failure = failure_in(check_flawed("sixteen_bit_count", " --json --budget 0.001"));
  EXPECT_GE(failure.at("generations").get<int>(), 65'536);
}

TEST_F(Check, FitsItsWorkToASlowPluginAndSaysSo) {
  const Outcome outcome = check_flawed("slow", " --budget 0.5");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out,
              testing::ContainsRegex("passed +[0-9]+ cases, without [1-9][0-9]* that"));
  EXPECT_THAT(outcome.err, testing::ContainsRegex("family [0-9]+ of [0-9]+ will take about"));
}

TEST_F(Check, PassesEveryKernelThatRunsAndSkipsTheRest) {
  const json report = json::parse(succeed("check --json --junit check.xml --seed 5 --share 0.05"));
  const std::string xml = sandbox.read("check.xml");
  int supported = 0;
  for (std::size_t i = 0; i < kernels().size(); ++i) {
    const KernelInfo kernel = kernels()[i];
    EXPECT_EQ(report.at("kernels").at(i).at("name"), kernel.name);
    EXPECT_EQ(report.at("kernels").at(i).at("status"), kernel.supported ? "passed" : "skipped");
    const std::string after = xml.substr(xml.find("name=\"" + std::string(kernel.name)));
    EXPECT_EQ(after.find("<skipped") < after.find("</testcase>"), !kernel.supported);
    supported += kernel.supported ? 1 : 0;
  }
  EXPECT_EQ(report.at("seed"), 5);
  EXPECT_EQ(report.at("passed"), supported);
  EXPECT_EQ(report.at("skipped"), kernels().size() - supported);
}

TEST_F(Check, ChecksOnlyWhatIsNamed) {
  EXPECT_THAT(succeed("check --plugin good.so --kernel table --share 0.05"),
              testing::MatchesRegex("table +passed +[0-9]+ cases\ngood.so +passed +[0-9]+ cases\n\n"
                                    "2 passed, 0 failed, 0 skipped \\(seed 0\\)\n"));
}

TEST_F(Check, ALongRunAddsUpManySeeds) {
  const auto cases = [&](const std::string& options) {
    const json report = json::parse(succeed("check --kernel table --share 1e-9 --json" + options));
    return report.at("kernels").at(0).at("cases").get<int>();
  };
  EXPECT_GT(cases(" --long"), 20 * cases(""));
}

TEST_F(Check, DrawsTheFailure) {
  sandbox.write("blinker.rle", "x = 4, y = 5, rule = B3/S23:T4,5\n$3bo$3bo$3bo!");
  EXPECT_THAT(check_flawed("no_wrap_left", " --replay blinker.rle").out, HasSubstr(R"(
  input     expected  actual    wrong
  ....      ....      ....      ....
  ...#      ....      ....      ....
  ...#      #.##      ..##      X...
  ...#      ....      ....      ....
  ....      ....      ....      ....
)"));
}

TEST_F(Check, WhatAKernelPrintsStaysTextInTheReportAndTheXml) {
  const Outcome outcome = check_flawed("crash", " --junit check.xml");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("<\\x01\\xff&é>\n"));
  EXPECT_THAT(
      sandbox.read("check.xml"),
      testing::AllOf(HasSubstr(R"(tests="1" failures="1")"), HasSubstr(R"(name="flawed/&lt;1)"),
                     HasSubstr(R"(<failure message="crashed with SIGABRT">)"),
                     HasSubstr(R"(&lt;\x01\xff&amp;é&gt;)")));
}

TEST_F(Check, EndsAKernelThatHangs) {
  const json failure = failure_in(check_flawed("hang", " --json --timeout 1"));
  EXPECT_EQ(failure.at("cause"), "did not return within 1 s");
  EXPECT_EQ(replayed(failure, "hang"), failure);
}

TEST_F(Check, ReplaysTheWholeRunIfTheCasePassesByItself) {
  const json failure = failure_in(check_flawed("hundredth_call", " --json --seed 9 --share 0.5"));
  EXPECT_EQ(failure.at("repeatable"), false);
  EXPECT_EQ(replayed(failure, "hundredth_call"), failure);
}

TEST_F(Check, QuotesPathsInTheReplayCommand) {
  std::filesystem::create_directory(sandbox.folder() / "it's$here");
  const json failure = failure_in(check_flawed("no_wrap_top", " --json --save-in it's$here"));
  EXPECT_EQ(failure.at("file"), "it's$here/lanelife-check-flawed__1_.rle");
  EXPECT_EQ(replayed(failure, "no_wrap_top"), failure);
}

TEST_F(Check, ReplaysPathsWithDashesAndControlCodes) {
  const std::string folder = "-é\x1b[2J";
  std::filesystem::create_directory(sandbox.folder() / folder);
  std::filesystem::copy(sandbox.folder() / "flawed.so", sandbox.folder() / "-f.so");
  const std::string command = "check --plugin=-f.so --save-in=" + folder;
  const std::string report = lanelife(command, with("no_wrap_top")).out;
  EXPECT_THAT(report, HasSubstr(R"(-é\x1b[2J/lanelife-check)"));
  EXPECT_THAT(report, HasSubstr(R"(--plugin ./-f.so --replay $'./-é\033[2J/lanelife-check)"));
  const json failure = failure_in(lanelife(command + " --json", with("no_wrap_top")));
  EXPECT_EQ(replayed(failure, "no_wrap_top").at("cause"), failure.at("cause"));
}

TEST_F(Check, NoOutputDestroysAnInput) {
  const std::string plugin = sandbox.read("flawed.so");
  const std::string blinker = "x = 4, y = 5, rule = B3/S23:T4,5\n$3bo$3bo$3bo!";
  sandbox.write("case.rle", blinker);
  std::filesystem::create_symlink("flawed.so", sandbox.folder() / "lanelife-check-flawed__1_.rle");

  const Outcome over_plugin = check_flawed("no_wrap_top", " --junit ./flawed.so");
  EXPECT_EQ(over_plugin.status, 2);
  EXPECT_EQ(over_plugin.err,
            "lanelife: ./flawed.so is also the plugin, and would be overwritten\n");
  EXPECT_EQ(lanelife("check --replay case.rle --junit case.rle").err,
            "lanelife: case.rle is also the case to replay, and would be overwritten\n");
  const json failure =
      failure_in(check_flawed("no_wrap_top", " --json --junit lanelife-check-flawed__1_.2.rle"));
  EXPECT_EQ(failure.at("file"), "lanelife-check-flawed__1_.3.rle");

  EXPECT_EQ(sandbox.read("case.rle"), blinker);
  EXPECT_TRUE(sandbox.read("flawed.so") == plugin);
}

TEST_F(Check, XmlOnStandardOutputIsAppendedToALog) {
  sandbox.write("log", "earlier\n");
  const Outcome outcome = sandbox.run(
      "/bin/sh", {"-c", "\"$0\" check --kernel table --share 0.01 --junit /dev/stdout >> log",
                  LANELIFE_PROGRAM});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(sandbox.read("log"),
              testing::MatchesRegex("earlier\n<\\?xml.*</testsuites>\n.*1 passed.*"));
}

TEST_F(Check, APluginThatRanNoCaseHasNotPassed) {
  const Outcome outcome = check_flawed("huge_only", "");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.out, HasSubstr("0 passed, 0 failed, 1 skipped"));
}

TEST_F(Check, RefusesAPluginThatCrashesAsItLoads) {
  const Outcome outcome = check_flawed("crash_on_load", "");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.err, "lanelife: cannot load 'flawed.so': it crashed with SIGABRT\n");
}

}  // namespace
}  // namespace lanelife::test
