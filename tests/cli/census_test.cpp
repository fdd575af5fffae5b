// `identify`, `census`, and apgcodes as an output.
#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "cli/fixture.hpp"
#include "cli/session.hpp"

namespace lanelife::test {
namespace {

class Objects : public CommandLine {
 protected:
  using Value = nlohmann::json;

  Value json_of(const std::string& line) { return Value::parse(succeed(line + " --json")); }

  void expect_refusal(const std::string& line, const std::string& words) {
    const Outcome outcome = lanelife(line);
    EXPECT_TRUE(outcome.status == 2 && contains(outcome.err, words)) << line << '\n' << outcome;
  }
};

TEST_F(Objects, IdentifyGivesTheFixedKeys) {
  Value found = json_of("identify patterns/glider.rle");
  found.erase("seconds");
  EXPECT_EQ(found, Value::parse(R"({"lifespan": 0, "objects": {"xq4_153": 1}, "apgcode": "xq4_153",
    "period": 4, "displacement": [1, 1], "generation": 0, "population": 5, "limit": null,
    "growth": null, "rule": "B3/S23"})"));
  EXPECT_EQ(json_of("identify patterns/lidka.rle")["lifespan"], 29055);
  EXPECT_THAT(succeed("identify patterns/r-pentomino.rle"),
              testing::ContainsRegex("^lifespan +1103\n.* 6  glider, c/4 diagonal +xq4_153\n"));
  EXPECT_THAT(succeed("identify xq4_153/b36s23"), testing::HasSubstr("spaceship, c/4 diagonal"));

  succeed("run patterns/r-pentomino.rle --steps 1000 -o later.rle");
  EXPECT_EQ(json_of("identify later.rle")["lifespan"], 1103);
  EXPECT_GT(json_of("identify --soup 0.5 --size 20x20")["lifespan"], 0);
}

TEST_F(Objects, AGunIsUndecided) {
  const Outcome outcome = lanelife("identify patterns/gosper-gun.rle --max-steps 3000 --json");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, testing::HasSubstr("linear growth with period 30, by 5 cells"));
  const Value gun = Value::parse(outcome.out);
  for (const char* key : {"lifespan", "objects", "apgcode", "period", "displacement"})
    EXPECT_TRUE(gun.at(key).is_null()) << key;
  EXPECT_EQ(gun["limit"], "steps");
  EXPECT_EQ(gun["population"], 536);
  EXPECT_EQ(gun["growth"], Value({{"period", 30}, {"cells", 5}}));
}

TEST_F(Objects, SettleSaysThatASpaceshipIsLeavingBeforeItSearches) {
  Session settle(sandbox.folder(), "settle patterns/r-pentomino.rle --max-steps 1e18",
                 Session::Through::pipe);
  EXPECT_THAT(settle.wait_for("`lanelife identify`"), testing::HasSubstr("a spaceship is leaving"));
  const Outcome gun = lanelife("settle patterns/gosper-gun.rle --max-steps 99");
  EXPECT_TRUE(contains(gun.err, "lanelife identify") && !contains(gun.err, "leaving")) << gun;
}

// The split of each into its parts is apgsearch's.
TEST_F(Objects, PseudoObjectsAndFlotillasAreSeparatedAsInCatagolue) {
  const std::pair<std::string, Value> known[] = {
      {"xs32_bd0mk2sgz1785d0mq", {{"xs6_bd", 2}, {"xs8_32qk", 2}, {"xs4_33", 1}}},
      {"xs34_4aar0rq1e8gzx64260bd",
       {{"xs15_321e8gzxbd", 1}, {"xs4_33", 1}, {"xs6_bd", 1}, {"xs9_4aar", 1}}},
      {"xq4_27de6z4eb7776", {{"xq4_27de6z4eb7776", 1}}},
      {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
       {{"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 1}}}};
  for (const auto& [code, objects] : known) {
    const Value found = json_of("identify " + code);
    EXPECT_EQ(found["apgcode"], code);
    EXPECT_EQ(found["objects"], objects) << code;
  }
}

TEST_F(Objects, AnApgcodeIsAnOutputFormat) {
  EXPECT_EQ(succeed("convert patterns/glider.rle -o - --output-format apgcode"), "xq4_153\n");
  for (const std::string rule : {"B36/S23", "B3-q/S23", "B2/S34H"}) {
    succeed("convert - -o a.apg --rule " + rule, {.input = rule.ends_with('H') ? "2o!" : "2o$2o!"});
    const Value found = json_of("identify a.apg");
    EXPECT_THAT(sandbox.read("a.apg"),
                testing::StartsWith(found["apgcode"].get<std::string>() + "/b"));
    EXPECT_EQ(found["rule"], rule);
  }
  expect_refusal("run patterns/acorn.rle --steps 9 -o b.apg", "saved generation 9 to b.apg.rle");
  expect_refusal("convert patterns/acorn.rle -o c.apg", "not seen to repeat as a whole");
}

// apgsearch 5.2 gave the counts in this test and the next.
TEST_F(Objects, ACensusHasTheObjectsOfApgsearch) {
  const Value census = json_of("census --root lanelife --count 200 -o objects.csv");
  EXPECT_EQ(census["objects"], Value::parse(R"({"xs4_33": 1471, "xp2_7": 1323, "xs6_696": 831,
    "xq4_153": 454, "xs7_2596": 235, "xs5_253": 231, "xs6_356": 161, "xs4_252": 56, "xs8_6996": 52,
    "xp2_7e": 14, "xs12_g8o653z11": 11, "xs7_25ac": 9, "xs6_25a4": 2, "xs7_178c": 1, "xq4_6frc": 1,
    "xs16_g88m996z1221": 1, "xp2_318c": 1})"));
  EXPECT_THAT(sandbox.read("objects.csv"),
              testing::StartsWith("apgcode,count,sample,name\nxs4_33,1471,0,block\n"));
  const Value sample =
      json_of("identify --root lanelife --index " + census["samples"]["xq4_6frc"].dump());
  EXPECT_EQ(sample["objects"]["xq4_6frc"], 1);
}

TEST_F(Objects, EverySymmetryHasTheSoupsOfCatagolue) {
  const std::pair<const char*, int> totals[] = {
      {"C1", 146},    {"C2_1", 286},  {"C2_2", 326}, {"C2_4", 432},  {"C4_1", 189},  {"C4_4", 324},
      {"D2_+1", 234}, {"D2_+2", 186}, {"D2_x", 84},  {"D4_+1", 200}, {"D4_+2", 252}, {"D4_+4", 216},
      {"D4_x1", 142}, {"D4_x4", 151}, {"D8_1", 149}, {"d8_4", 207}};
  const auto total_of = [&](const std::string& root, const std::string& symmetry) {
    const Value census = json_of("census --count 10 --root " + root + " --symmetry " + symmetry);
    int total = 0;
    for (const Value& count : census["objects"]) total += count.get<int>();
    return total;
  };
  for (const auto& [symmetry, total] : totals)
    EXPECT_EQ(total_of("sym", symmetry), total) << symmetry;
  EXPECT_EQ(total_of("l_x", "C2_2"), 304);
  EXPECT_THAT(succeed("convert --root lanelife -o -"), testing::HasSubstr("\n2o3bobobob3o$"));
}

TEST_F(Objects, AReplayGivesWhatTheCensusSaid) {
  const Value census = json_of(
      "census --root=-é --count 150 --index 7 --symmetry D2_+1 --rule B36/S23 "
      "--max-steps 90 --undecided rest.csv");
  const auto replayed = [&](const Value& soup) {
    const std::string line = soup["replay"];
    Session replay(sandbox.folder(), line.substr(line.find(' ')) + " --json 2>/dev/null",
                   Session::Through::pipe);
    return Value::parse(replay.wait_for("\n"));
  };
  const Value& longest = census["longest_lived"].at(0);
  EXPECT_EQ(replayed(longest)["lifespan"], longest["lifespan"]);
  const Value& undecided = census["undecided_soups"].at(0);
  EXPECT_EQ(replayed(undecided)["population"], undecided["population"]);

  EXPECT_EQ(census["undecided_soups"].size(), 100);
  EXPECT_GT(census["undecided"], 100);
  EXPECT_EQ(std::ranges::count(sandbox.read("rest.csv"), '\n'), census["undecided"].get<int>() + 1);
}

TEST_F(Objects, AnInterruptedCensusKeepsItsCounts) {
  Session census(sandbox.folder(), "census --root a --count 1e15 -o part.csv",
                 Session::Through::terminal);
  census.wait_for(" left");
  census.signal(SIGINT);
  census.wait_for("interrupted after ");
  const std::string done = std::to_string(std::stoull(census.wait_for(" ")));
  census.wait_for("--index " + done + " ");
  EXPECT_EQ(census.wait(), 130);
  EXPECT_EQ(lanelife("census --root a -o - --count " + done).out, sandbox.read("part.csv"));
}

TEST_F(Objects, BadUsageNamesTheCause) {
  expect_refusal("identify patterns/glider.rle --size 9x9", "--rule B3/S23:T0,0");
  expect_refusal("identify --root a --soup 0.5", "--root gives the cells");
  expect_refusal("run patterns/glider.rle --steps 1 --symmetry C1", "--symmetry needs --root");
  expect_refusal("census --root a --count 1 --symmetry C3", "one of C1, C2_1");
  expect_refusal("census --root a --count 1 --rule B0/S8", "(B0)");
  expect_refusal("census --root a --count 1 --rule Life:T9,9", "no bounds");
  expect_refusal("census --root a --count 2 --index 18446744073709551615", "below 2^64");
  expect_refusal("census --root a --count 1 -o a.rle", "must be .csv");
  expect_refusal("census --root a --count 1 -o a.csv --undecided a.csv", "overwritten");
  EXPECT_THAT(lanelife("census --root a --count 1 --kernel scalar").err,
              testing::HasSubstr("'portable' is used"));
}

}  // namespace
}  // namespace lanelife::test
