#include <gmock/gmock.h>

#include <lanelife/error.hpp>

#include "bench/report/report.hpp"

namespace lanelife::bench {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

Result result(std::string_view section, int side, Figures figures) {
  const std::string board = std::to_string(side) + "x" + std::to_string(side);
  figures["cells"] = static_cast<double>(side) * side;
  return {"avx2/" + board + "/torus/generations:256/threads:1", std::string(section), figures};
}

TEST(Tables, LineUpAsMarkdown) {
  const Figures figures{{"rate", 150e9}, {"gate_limit", 200e9}, {"share", 0.75}, {"runs", 9}};
  EXPECT_EQ(Tables().add(result("Heading", 1024, figures)), R"(
### Heading

| Kernel   |       Board | Edges | Threads |    Rate | Gate limit | Share |   Runs | Notes |
| -------- | ----------: | ----- | ------: | ------: | ---------: | ----: | -----: | ----- |
| avx2     |   1024x1024 | torus |       1 |   150 G |      200 G |   75% |      9 |       |
)");
}

TEST(Tables, CompareWithTheNearestRoundSizeAndWithSeparateRuns) {
  Tables tables;
  tables.add(result(section::long_calls, 1024, {{"rate", 100e9}}));
  tables.add(result(section::long_calls, 4096, {{"rate", 200e9}}));
  tables.add(result(section::short_calls, 1024, {{"rate", 50e9}}));
  const auto awkward = [&](int side) {
    return tables.add(result(section::awkward, side, {{"rate", 90e9}}));
  };
  EXPECT_THAT(awkward(1000), EndsWith("| 90% of 1024x1024 |\n"));
  EXPECT_THAT(awkward(4099), EndsWith("| 45% of 4096x4096 |\n"));
  EXPECT_THAT(awkward(250), EndsWith("|       |\n"));
  EXPECT_THAT(tables.add(result(section::threads, 64, {{"rate", 3e9}, {"separate_rate", 4e9}})),
              HasSubstr("75% of separate runs"));
}

TEST(Tables, SetARuleAgainstLifeAndTheLookupTable) {
  Tables tables;
  tables.add({"table/256x256/torus/generations:256/threads:1", "Heading", {{"rate", 2e9}}});
  EXPECT_THAT(
      tables.add({"avx2/64x64/torus/generations:256/threads:1/rule:seeds",
                  std::string(section::rules),
                  {{"rate", 30e9}, {"life_rate", 40e9}, {"preparation_seconds", 2e-5}}}),
      testing::ContainsRegex("seeds .* Life .* 75% . prepared in 0.020 ms; 15 times table"));
}

TEST(Tables, GiveEachLengthOfCallItsRateAndShare) {
  const Figures figures{{"gate_limit", 200e9}, {"rate_1", 50e9},  {"share_1", 0.25},
                        {"rate_16", 80e9},     {"share_16", 0.4}, {"rate_256", 150e9},
                        {"share_256", 0.75}};
  EXPECT_THAT(
      Tables().add({"calls/avx2/64x64/boards:1", std::string(section::call_lengths), figures}),
      EndsWith("| avx2     |     64x64 |      1 |      200 G |  50.0 G  25% |  80.0 G  40% |   150 "
               "G  75% |       |\n"));
}

TEST(Tables, SetARateAgainstACopy) {
  const Figures figures{{"rate", 60e9}, {"share", 0.3}, {"copy_rate", 80e9}};
  EXPECT_THAT(Tables().add(result(section::short_calls, 16384, figures)),
              EndsWith("| 75% of a copy's 20.0 GB a second |\n"));
  EXPECT_THAT(Tables().add({"against/avx2/64x64/xor", std::string(section::against), figures}),
              EndsWith("|  60.0 G |          30% | memcpy       |   80.0 G |     75% |       |\n"));
}

TEST(Tables, MarkARowWhoseControlFellOrWhoseRunsDifferWidely) {
  Tables tables;
  const auto add = [&](double control, double spread) {
    return tables.add(result("Heading", 64, {{"control_rate", control}, {"spread", spread}}));
  };
  EXPECT_THAT(add(150e9, 0.02), EndsWith("| spread 2% |\n"));
  EXPECT_THAT(tables.finish(), HasSubstr("No row shows"));
  EXPECT_THAT(add(88e9, 0.02), EndsWith("| spread 2%; disturbed |\n"));
  EXPECT_THAT(add(149e9, 0.4), EndsWith("| spread 40%; disturbed |\n"));
  EXPECT_THAT(tables.finish(), HasSubstr("disturbed in 2 of 3 rows"));
}

TEST(Comparison, LinesUpDifferentDefaultKernels) {
  const std::vector<Results> all{
      {"Old | CPU",
       {},
       {{"avx2/64x64", "", {{"rate", 100e9}}}, {"only/here", "", {{"rate", 1}}}},
       "avx2",
       "a.json"},
      {"New",
       {},
       {{"avx512/64x64", "", {{"rate", 250e9}}}, {"avx2/64x64", "", {{"rate", 90e9}}}},
       "avx512",
       "b.json"}};
  const std::string table = comparison_table(all);
  EXPECT_THAT(table, HasSubstr("- A: a.json, Old \\| CPU, with avx2 as its default\n"));
  EXPECT_THAT(
      table,
      EndsWith(
          "| default/64x64 | 100 G | 250 G (2.50×) |\n| avx2/64x64 | 100 G | 90.0 G (0.90×) |\n"));
}

TEST(Chart, DrawsARateAtTheLimitOnTheLimitsLine) {
  const std::string svg = chart(
      {"A & <B>\x01", {}, {result(section::long_calls, 64, {{"rate", 2e9}, {"gate_limit", 2e9}})}});
  EXPECT_THAT(svg, HasSubstr(R"(<circle cx="235.0" cy="238.0")"));
  EXPECT_THAT(svg, testing::ContainsRegex(R"(<path d="M60 238.0h350"[^>]*dasharray)"));
  EXPECT_THAT(svg, HasSubstr(">avx2 2 G<"));
  EXPECT_THAT(svg, HasSubstr(R"(A &amp; &lt;B&gt;\x01.)"));
}

TEST(Chart, RefusesResultsWithNoRate) {
  EXPECT_THROW(chart({"", {}, {result(section::long_calls, 64, {})}}), Error);
}

}  // namespace
}  // namespace lanelife::bench
