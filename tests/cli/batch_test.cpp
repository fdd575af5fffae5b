#include <algorithm>
#include <csignal>
#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <lanelife/lanelife.hpp>

#include "fixture.hpp"
#include "session.hpp"
#include "tools/common/console.hpp"

namespace lanelife::test {
namespace {

using nlohmann::json;

const Size size(9, 7);
const std::string soups = "batch --soup 0.4 --size 9x7 --seed 3 ";

Board start(std::uint64_t index) { return soup(size, {.density = 0.4, .seed = 3, .index = index}); }

Board after(Board board, std::uint64_t steps, const std::string& rule = "Life") {
  const RuleString world = RuleString::parse(rule);
  Engine({.rule = world.rule, .edges = world.bounds.value_or(Bounds{}).edges, .kernel = "scalar"})
      .step(board, steps);
  return board;
}

/// Found by remembering every state.
Cycle cycle_of(Board board) {
  std::map<std::string, std::uint64_t> seen;
  while (seen.try_emplace(to_string(board), seen.size()).second) board = after(board, 1);
  const std::uint64_t transient = seen.at(to_string(board));
  return {transient, seen.size() - transient};
}

std::string elements(const Board& board) {
  std::string bytes;
  for (const char cell : to_string(board)) {
    if (cell != '\n') bytes += cell == '#' ? '\1' : '\0';
  }
  return bytes;
}

std::string row(std::uint64_t index, const std::string& rule, const Board& board) {
  return std::to_string(index) + "," + rule + "," + std::to_string(population(board));
}

class BatchCommand : public CommandLine {
 protected:
  void expect_array(const std::string& name, const std::string& shape, const std::string& data) {
    constexpr std::size_t header = 128;
    const std::string file = sandbox.read(name);
    EXPECT_TRUE(contains(file.substr(0, header), "'shape': " + shape)) << file.substr(0, header);
    EXPECT_TRUE(file.substr(header) == data);
  }
};

TEST_F(BatchCommand, StepsARangeOfSoupsUnderEachRule) {
  const std::string job = soups + "--index 5 --count 20 --steps 6 -o out.csv -o out.npy ";
  std::string csv = "index,rule,population\n";
  std::string ends;
  std::string pairs;
  for (std::uint64_t index = 5; index < 25; ++index) {
    const Board torus = after(start(index), 6, "B36/S23");
    const Board walled = after(start(index), 6, "B3/S23:P9,7");
    csv += row(index, "B36/S23", torus) + "\n" + row(index, "\"B3/S23:P9,7\"", walled) + "\n";
    ends += elements(torus) + elements(walled);
    pairs += elements(start(index)) + elements(torus) + elements(start(index)) + elements(walled);
  }
  succeed(job + "--rule HighLife --rule Life:P9,7");
  EXPECT_EQ(sandbox.read("out.csv"), csv);
  expect_array("out.npy", "(20, 2, 7, 9)", ends);
  succeed(job + "--rule HighLife --rule Life:P9,7 --pairs");
  expect_array("out.npy", "(20, 2, 2, 7, 9)", pairs);
}

TEST_F(BatchCommand, TakesBoardsFromAFileOrStandardInput) {
  succeed(soups + "--count 12 --steps 0 -o in.npy");
  std::string pairs;
  for (const int index : {9, 10, 11}) {
    pairs += elements(start(index)) + elements(after(start(index), 4));
  }
  succeed("batch in.npy --index 9 --steps 4 --pairs -o out.npy");
  expect_array("out.npy", "(3, 2, 7, 9)", pairs);
  succeed("batch - --index 2 --count 1 --steps 4 -o out.npy", {.input = sandbox.read("in.npy")});
  expect_array("out.npy", "(1, 7, 9)", elements(after(start(2), 4)));
  succeed("convert out.npy -o in.npy.gz");
  succeed("batch in.npy.gz --steps 1 -o out.npy");
  expect_array("out.npy", "(1, 7, 9)", elements(after(start(2), 5)));
  succeed("batch in.npy --index 12 --settle -o out.npy");
  expect_array("out.npy", "(0, 7, 9)", "");
}

TEST_F(BatchCommand, SettlesAndSummarises) {
  constexpr int count = 40;
  std::string csv = "index,rule,population,transient,period\n";
  std::string ends;
  std::vector<Cycle> cycles;
  double alive = 0;
  for (int index = 0; index < count; ++index) {
    const Cycle cycle = cycles.emplace_back(cycle_of(start(index)));
    const Board end = after(start(index), cycle.transient);
    csv += row(index, "B3/S23", end) + "," + std::to_string(cycle.transient) + "," +
           std::to_string(cycle.period) + "\n";
    ends += elements(end);
    alive += static_cast<double>(population(end));
  }
  const json summary =
      json::parse(succeed(soups + "--count 40 --settle --json -o out.csv -o out.npy"));
  EXPECT_EQ(sandbox.read("out.csv"), csv);
  expect_array("out.npy", "(40, 7, 9)", ends);
  EXPECT_EQ(summary.at("settled"), count);
  EXPECT_EQ(summary.at("mean_population"), alive / count);

  int in_bins = 0;
  for (const json& bin : summary.at("lifespans")) {
    EXPECT_EQ(bin.at("count"), std::ranges::count_if(cycles, [&](Cycle cycle) {
                return bin.at("from") <= cycle.transient && cycle.transient <= bin.at("to");
              }));
    in_bins += bin.at("count").get<int>();
  }
  EXPECT_EQ(in_bins, count);
  int previous = count;
  for (const json& bin : summary.at("periods")) {
    EXPECT_EQ(bin.at("count"),
              std::ranges::count(cycles, bin.at("period").get<std::uint64_t>(), &Cycle::period));
    EXPECT_LE(bin.at("count"), previous);
    previous = bin.at("count");
  }
  EXPECT_LT(previous, count);

  const auto longest = std::ranges::max_element(cycles, {}, &Cycle::transient);
  const json& record = summary.at("longest_lived");
  EXPECT_EQ(record.at("index"), longest - cycles.begin());
  const std::string replay = record.at("replay");
  EXPECT_EQ(json::parse(succeed(replay.substr(replay.find(' ') + 1) + " --json")).at("transient"),
            longest->transient);
  EXPECT_TRUE(contains(succeed(soups + "--count 40 --settle"), replay + "\n"));
}

TEST_F(BatchCommand, ABoardFromAFileCanBeReplayed) {
  succeed(soups + "--count 12 --steps 0 -o in.npy");
  const json record =
      json::parse(succeed("batch in.npy --settle --rule Life --rule HighLife --json"))
          .at("longest_lived");
  const std::string replay = record.at("replay");
  const json alone = json::parse(succeed(replay.substr(replay.find(' ') + 1) + " --json"));
  EXPECT_EQ(alone.at("boards"), 1);
  EXPECT_EQ(alone.at("longest_lived"), record);
}

TEST_F(BatchCommand, ClaimsNothingAtTheLimit) {
  ASSERT_GT(cycle_of(start(0)).transient, 2);
  const Outcome outcome = lanelife(soups + "--count 1 --settle --max-steps 2 --json -o out.csv");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_TRUE(contains(outcome.err, "1 of 1 boards did not repeat within 2 generations"));
  EXPECT_EQ(json::parse(outcome.out).at("unsettled"), 1);
  EXPECT_TRUE(json::parse(outcome.out).at("longest_lived").is_null());
  EXPECT_TRUE(sandbox.read("out.csv").ends_with(row(0, "B3/S23", after(start(0), 2)) + ",,\n"));
}

TEST_F(BatchCommand, ChunksAndThreadsChangeNothing) {
  const std::string job = soups + "--count 9000 --settle --rule Life --rule HighLife --pairs ";
  succeed(job + "--threads 1 -o whole.csv -o whole.npy");
  succeed(job + "--threads 3 --max-memory 2M -o chunks.csv -o chunks.npy");
  EXPECT_TRUE(sandbox.read("whole.csv") == sandbox.read("chunks.csv"));
  EXPECT_TRUE(sandbox.read("whole.npy") == sandbox.read("chunks.npy"));
}

TEST_F(BatchCommand, ReadsRulesAsEditorsAndSpreadsheetsSaveThem) {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : std::string("HighLife\r\nLife:P9,7\r\n")) utf16 += {letter, '\0'};
  for (const std::string& file : std::vector<std::string>{
           "# To compare\n\n  B36/S23  # HighLife\nB3/S23:P9,7", "23/36\rlife:p9,7\r",
           "\xEF\xBB\xBFRule,\r\nB36/S23,\r\n,\r\n\"B3/S23:P9,7\",\r\n", utf16,
           "rule,note\nB36/S23,x\n\"B3/S23:P9,7\",\"y, z\"\n",
           "rule;note\nB36/S23;x\nB3/S23:P9,7;y\n",
           "My rules,,\nname,Rule,note\nB2/S,B36/S23,\"two\nlines\"\nNo #2,\"B3/S23:P9,7\"\n",
           "\tnote\trule\n0\t\tB36/S23\n1\ta, b\tB3/S23:P9,7\n"}) {
    sandbox.write("rules.txt", file);
    const std::string summary =
        succeed(soups + "--count 1 --steps 1 --rules rules.txt --rule B2/S --json");
    EXPECT_EQ(json::parse(summary).at("rules"), json({"B2/S", "B36/S23", "B3/S23:P9,7"})) << file;
  }
}

TEST_F(BatchCommand, ARowThatMayNotHoldItsRuleIsAnError) {
  for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
           {"name,rule\nbox,B3/S23:P9,7\n", "2:1: the row has more cells than the heading"},
           {"name,rule\nB3/S23,\n", "2:1: the row has nothing in the rule column"},
           {"B3/S29\nB3/S23\n", "1:1: the rule 'B3/S29'"}}) {
    sandbox.write("rules.csv", file);
    const Outcome outcome = lanelife(soups + "--count 1 --steps 1 --rules rules.csv");
    EXPECT_TRUE(outcome.status == 2 && contains(outcome.err, cause)) << outcome;
  }
}

TEST_F(BatchCommand, ASignalLeavesTheEarlierFileAndNothingElse) {
  sandbox.write("out.csv", "earlier");
  const std::vector<std::string> files = sandbox.list();
  Session batch(sandbox.folder(), soups + "--count 1000000000000 --steps 9 -o out.csv",
                Session::Through::terminal);
  batch.wait_for(" left");
  batch.signal(SIGTERM);
  EXPECT_EQ(batch.wait(), 130);
  EXPECT_EQ(sandbox.list(), files);
  EXPECT_EQ(sandbox.read("out.csv"), "earlier");
}

TEST(ProgressLine, GivesTheShareTheRateAndTheTimeLeft) {
  using cli::progress_text;
  EXPECT_EQ(progress_text(0, 500, "boards", 1), "0%  0 of 500 boards");
  EXPECT_EQ(progress_text(2'500'000, 10'000'000, "boards", 5),
            "25%  2.50M of 10.0M boards  500k/s  0:15 left");
  EXPECT_EQ(progress_text(1, 4001, "steps", 2), "0%  1 of 4.00k steps  0.5/s  2:13:20 left");
  EXPECT_EQ(progress_text(999'999, 1'000'000, "steps", 1),
            "99%  1.00M of 1.00M steps  1.00M/s  0:01 left");
  EXPECT_EQ(progress_text(1, 864'001, "steps", 1), "0%  1 of 864k steps  1/s  10 days left");
}

TEST_F(BatchCommand, PartOfABatchNeverReplacesTheWhole) {
  succeed("batch --soup 0.5 --size 8x8 --count 3 --steps 0 -o a.npy");
  const Outcome outcome = lanelife("batch a.npy --steps 1 --count 1 -o a.npy");
  EXPECT_TRUE(outcome.status == 2 && contains(outcome.err, "only some of its boards")) << outcome;
  succeed("batch a.npy --steps 1 --index 2 --count 1");
}

}  // namespace
}  // namespace lanelife::test
