// Runs lanelife-bench on its smallest boards. Nothing here depends on how fast they go.
#include <algorithm>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace lanelife::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Bench : public testing::Test {
 protected:
  Outcome run(const std::string& filter, std::vector<std::string> arguments = {},
              const RunOptions& options = {}) {
    arguments.insert(arguments.begin(), {"--benchmark_filter=" + filter,
                                         "--benchmark_min_time=1e-6", "--benchmark_out=out.json"});
    return sandbox.run(LANELIFE_BENCH, arguments, options);
  }

  Sandbox sandbox;
};

TEST_F(Bench, PrintsTablesThatItsJsonGivesAgainWithAChart) {
  const Outcome timed = run("machine/portable|^portable/64x64", {"--full"});
  ASSERT_EQ(timed.status, 0) << timed;
  EXPECT_THAT(timed.out, StartsWith("- CPU: "));
  EXPECT_THAT(timed.out,
              ContainsRegex("portable +. +64x64 . torus . +1 . +[0-9.]+ G . +[0-9.]+ G"));

  const Outcome report = sandbox.run(LANELIFE_BENCH, {"--report", "out.json", "--chart=out.svg"});
  EXPECT_EQ(report.status, 0) << report;
  EXPECT_EQ(report.out, timed.out);
  EXPECT_THAT(sandbox.read("out.svg"), HasSubstr(">portable "));
}

TEST_F(Bench, PrintsJsonIfAsked) {
  const Outcome outcome = run("^portable/64x64", {"--full", "--benchmark_format=json"});
  EXPECT_THAT(outcome.out, StartsWith("{"));
  EXPECT_THAT(outcome.out, HasSubstr("\"share\""));
}

TEST_F(Bench, PrintsAndSavesCsvThoughItsRowsHaveDifferentFigures) {
  const Outcome outcome = run("machine/portable|^portable/64x64",
                              {"--full", "--benchmark_format=csv", "--benchmark_out_format=csv"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, ContainsRegex("^name,[^\n]*\"logic_rate\",\"rate\""));
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 4);
  EXPECT_THAT(sandbox.read("out.json"), testing::EndsWith(outcome.out));
}

TEST_F(Bench, TakesGoogleBenchmarksOtherFlags) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--benchmark_list_tests"}, "^machine/portable"},
      {{"--benchmark_repetitions=3", "--benchmark_report_aggregates_only"}, "median"},
      {{"--benchmark_repetitions=2", "--benchmark_enable_random_interleaving"}, "mean"},
      {{"--benchmark_format=console", "--benchmark_counters_tabular"}, "Iterations .* gate_limit"},
      {{"--benchmark_format=json", "--benchmark_context=site=lab"}, "\"site\": \"lab\""}};
  for (auto [arguments, text] : cases) {
    arguments.emplace_back("--full");
    const Outcome outcome = run("machine/portable|^portable/64x64", arguments);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out, ContainsRegex(text));
  }
}

TEST_F(Bench, AQuickRunIsTheSummaryAlone) {
  const Outcome outcome = run(".", {"--quick", "--plugin", RIGHT_PLUGIN});
  ASSERT_EQ(outcome.status, 0) << outcome;
  // The example declares its gates, so it has a limit and a share.
  EXPECT_THAT(
      outcome.out,
      ContainsRegex(
          "### Summary.*plugin +. 1024x1024 . +256 . +1 . +[0-9.]+ G . +[0-9.]+ G . +[0-9]+% "));
  EXPECT_EQ(std::ranges::count(outcome.out, '#'), 3);
  EXPECT_THAT(sandbox.run(LANELIFE_BENCH, {"--benchmark_list_tests"}).out, StartsWith("summary/"));
}

TEST_F(Bench, SetsSeveralResultsSideBySide) {
  ASSERT_EQ(run("plugin/64x64", {"--plugin", RIGHT_PLUGIN}).status, 0);
  sandbox.write("right.json", sandbox.read("out.json"));
  ASSERT_EQ(run("plugin/64x64", {"--plugin", WRONG_PLUGIN}).status, 1);
  const Outcome outcome = sandbox.run(
      LANELIFE_BENCH, {"--report", "right.json", "right.json", "out.json", "--chart", "all.svg"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, ContainsRegex("G .1.00×.[^|]*. FAILED .\n"));
  EXPECT_THAT(sandbox.read("all.svg"), ContainsRegex(">A plugin .*>C: out.json, "));
}

// Google's compare.py reads only the names and the times.
TEST_F(Bench, AFailureHasATimeThatIsNoGain) {
  run("plugin/64x64", {"--plugin", WRONG_PLUGIN});
  const nlohmann::json row = nlohmann::json::parse(sandbox.read("out.json")).at("benchmarks").at(0);
  EXPECT_EQ(row.at("time_unit"), "ns");
  EXPECT_EQ(row.at("real_time"), 1e18);
  EXPECT_EQ(row.at("cpu_time"), 1e18);
}

TEST_F(Bench, GivesEachLengthOfCallForABoardAndABatch) {
  const Outcome outcome = run("calls/portable/(64x64/boards:1/|25x25)", {"--full"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  const std::string rates = " . +[0-9.]+ G .( +[0-9.]+ G +[0-9]+% .){3}";
  EXPECT_THAT(outcome.out, ContainsRegex("64x64 . +1" + rates));
  EXPECT_THAT(outcome.out, ContainsRegex("25x25 . +1024" + rates));
  EXPECT_EQ(sandbox.run(LANELIFE_BENCH, {"--report", "out.json"}).out, outcome.out);
}

TEST_F(Bench, SetsAViewersCallsAgainstAStepOrTheWindowAlone) {
  const Outcome outcome = run("against/.*/4096x4096/(paste|sparse-frame)");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, testing::ContainsRegex("paste .* single steps"));
  EXPECT_THAT(outcome.out, testing::ContainsRegex("sparse-frame .* window alone"));
}

TEST_F(Bench, SetsEachOtherKindOfWorkAgainstItsOwnMeasure) {
  const Outcome outcome = run("against/.*/(64x64/skipping:16|32x32|1024x1024/[^s])");
  ASSERT_EQ(outcome.status, 0) << outcome;
  const auto expect_row = [&](const std::string& work, const std::string& other) {
    EXPECT_THAT(outcome.out,
                ContainsRegex(". " + work + " [^\n]*% . " + other + " +. +[0-9.]+ G . +[-0-9]+%"));
  };
  expect_row("skipping:16", "skipping off");
  expect_row("rule-for-each", "Life");
  expect_row("run-csv", "single steps");
  for (const char* operation : {"population", "equal", "bounding-box", "and", "or", "xor",
                                "and-not", "invert", "pack-bytes", "unpack-bytes"}) {
    expect_row(operation, "memcpy");
  }
}

TEST_F(Bench, GivesNoFigureIfTheLastRowOfCsvIsWrong) {
  std::filesystem::copy(LANELIFE_BENCH, sandbox.folder() / "bench");
  sandbox.write("lanelife", "#!/bin/sh\nprintf 'generation\\n0,1,0\\n1024,1,0\\n'\n");
  std::filesystem::permissions(sandbox.folder() / "lanelife", std::filesystem::perms::owner_all);
  const Outcome outcome = sandbox.run(sandbox.folder() / "bench", {"--benchmark_filter=run-csv"});
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("did not report the known population"));
}

TEST_F(Bench, TimesARightPlugin) {
  const Outcome outcome = run("plugin/64x64", {"--plugin", RIGHT_PLUGIN});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(sandbox.read("out.json"), HasSubstr("\"rate\""));
}

TEST_F(Bench, GivesAWrongPluginNoFigure) {
  const Outcome outcome = run("plugin/64x64", {"--plugin", WRONG_PLUGIN});
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("differs from the known answer"));
  EXPECT_THAT(sandbox.read("out.json"), Not(HasSubstr("\"rate\"")));
}

TEST_F(Bench, SkipsWhatCannotRunHere) {
  const Outcome plugin = run("plugin/256x256.*:256/", {"--plugin", WRONG_PLUGIN});
  EXPECT_EQ(plugin.status, 0) << plugin;
  EXPECT_THAT(plugin.out, HasSubstr("skipped: the plugin does not support this size"));

  const Outcome golly = run("bgolly/256x", {}, {.environment = {{"PATH", sandbox.folder()}}});
  EXPECT_EQ(golly.status, 0) << golly;
  EXPECT_THAT(golly.out, HasSubstr("skipped: bgolly is not installed"));
}

TEST_F(Bench, TimesGolly) {
  const Outcome outcome = run("bgolly/256x");
  if (outcome.out.find("not installed") != std::string::npos) GTEST_SKIP() << "needs bgolly";
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(sandbox.read("out.json"), HasSubstr("\"rate\""));
}

TEST_F(Bench, GivesEffectiveRatesWithOrWithoutGolly) {
  const Outcome outcome =
      run("effective/(acorn|soup.*:256/)", {}, {.environment = {{"PATH", sandbox.folder()}}});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, ContainsRegex("256 . +[0-9.]+ . +[0-9.]+ G . skipping off +. +[0-9.]+"));
  EXPECT_THAT(outcome.out, ContainsRegex("5206 . +[0-9.]+ . +. bgolly is not installed"));
}

TEST_F(Bench, GivesNoFigureIfGollyReportsAnotherPopulation) {
  const auto run_with_golly_saying = [&](const std::string& population) {
    sandbox.write("bgolly", "#!/bin/sh\necho 5,206: " + population + "\n");
    std::filesystem::permissions(sandbox.folder() / "bgolly", std::filesystem::perms::owner_all);
    return run("effective/acorn", {}, {.environment = {{"PATH", sandbox.folder()}}}).status;
  };
  EXPECT_EQ(run_with_golly_saying("633"), 0);
  EXPECT_THAT(sandbox.read("out.json"), HasSubstr("golly_seconds"));
  EXPECT_EQ(run_with_golly_saying("6,330"), 1);
  EXPECT_THAT(sandbox.read("out.json"), Not(HasSubstr("best_seconds")));
}

TEST_F(Bench, NamesTheCauseOfBadUsage) {
  sandbox.write("other.json", "{}");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--fast"}, "unknown option '--fast'"},
      {{"--plugin"}, "--plugin: 1 required LIB missing"},
      {{"--plugin=a.so", "--plugin", "b.so"}, "--plugin is given more than once"},
      {{"--benchmark_fast"}, "unknown option '--benchmark_fast'"},
      {{"--benchmark_format=xml"}, "has a bad value"},
      {{"--benchmark_out=absent/out.json"}, "absent/out.json"},
      {{"--benchmark_repetitions=-1"}, "cannot be negative"},
      {{"--quick", "--full"}, "--quick cannot go with --full"},
      {{"--report=a.json", "--full"}, "--report times nothing"},
      {{"--plugin", "absent.so"}, "absent.so"},
      {{"--chart", "a.svg"}, "--chart needs --report"},
      {{"--report", "absent.json"}, "absent.json: No such file"},
      {{"--report", "other.json"}, "other.json is not the JSON of lanelife-bench"},
      {{"--benchmark_filter=nothing"}, "nothing"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = sandbox.run(LANELIFE_BENCH, arguments);
    EXPECT_EQ(outcome.status, 2) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_THAT(sandbox.run(LANELIFE_BENCH, {"--fast"}).err, StartsWith("lanelife-bench: "));
}

TEST_F(Bench, ItsHelpListsItsOwnFlagsAndGoogleBenchmarks) {
  const Outcome outcome = sandbox.run(LANELIFE_BENCH, {"--help"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, ContainsRegex("--plugin LIB.*--chart SVG.*--benchmark_repetitions"));
}

TEST_F(Bench, PrintsItsVersion) {
  const Outcome outcome = sandbox.run(LANELIFE_BENCH, {"--version"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, testing::MatchesRegex("lanelife-bench [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

}  // namespace
}  // namespace lanelife::test
