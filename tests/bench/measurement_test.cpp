#include "bench/measure/measurement.hpp"

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include <lanelife/lanelife.hpp>

#include "bench/workloads/suite.hpp"
#include "support/boards.hpp"
#include "verify/cases/random_rules.hpp"

namespace lanelife::bench {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Board stepped_start(const KnownAnswer& answer, Size size, Edges edges, int generations) {
  Board board(size);
  answer.fill_start(board);
  Engine({.edges = edges}).step(board, generations);
  return board;
}

TEST(KnownAnswer, AgreesWithSteppingTheWholeBoard) {
  for (const Edges edges : {Edges::torus(), Edges::dead()}) {
    // With nothing cut out, on both sides of the first cut, and with many periods cut.
    for (const Size size : {Size{5, 7}, Size{217, 233}, Size{218, 234}, Size{1000, 64},
                            Size{64, 971}, Size{1024, 777}}) {
      const KnownAnswer answer(size, edges, 20);
      EXPECT_FALSE(answer.first_wrong_cell(stepped_start(answer, size, edges, 20)))
          << to_string(size);
    }
  }
}

TEST(KnownAnswer, AgreesUnderAnyRuleAndEdges) {
  std::mt19937_64 random(1);
  const Rule rule = verify::draw_table_rule(random);
  for (const Edges& edges : test::all_edges()) {
    const Size size = test::fitted({600, 500}, edges);
    const KnownAnswer answer(size, edges, 12, rule);
    Board board(size);
    answer.fill_start(board);
    EXPECT_FALSE(answer.first_wrong_cell(test::stepped(board, 12, {.rule = rule, .edges = edges})));
  }
}

TEST(KnownAnswer, FindsOneWrongCellAnywhere) {
  const Size size{1000, 777};
  const KnownAnswer answer(size, Edges::torus(), 8);
  Board board = stepped_start(answer, size, Edges::torus(), 8);
  for (const int x : {0, 7, 8, 500, 991, 999}) {
    for (const int y : {0, 8, 400, 776}) {
      board.set({x, y}, !board.get({x, y}));
      EXPECT_EQ(answer.first_wrong_cell(board), Point(x, y));
      board.set({x, y}, !board.get({x, y}));
    }
  }
}

TEST(KnownAnswer, RejectsOtherEdgesAndOtherGenerations) {
  const Size size{500, 500};
  const KnownAnswer answer(size, Edges::torus(), 8);
  EXPECT_TRUE(answer.first_wrong_cell(stepped_start(answer, size, Edges::dead(), 8)));
  EXPECT_TRUE(answer.first_wrong_cell(stepped_start(answer, size, Edges::torus(), 6)));
}

/// Steps correctly, notes each start, and claims that its third run took 1 ms and the rest 4 ms.
class Scripted : public Driver {
 public:
  Scripted(const Workload& work, std::vector<Board>& starts)
      : generations_(work.generations * work.calls()), board_(work.size), starts_(starts) {}

  void load(const Fill& fill) override { fill(board_); }
  double run() override {
    starts_.push_back(board_);
    Engine().step(board_, generations_);
    return starts_.size() == 3 ? 0.001 : 0.004;
  }
  ConstBoardView cells() override { return board_; }

 private:
  std::int64_t generations_;
  Board board_;
  std::vector<Board>& starts_;
};

TEST(Measurement, ReportsTheBestOfNineFreshSoupsAgainstTheLimit) {
  std::vector<Board> starts;
  Workload work{
      .section = "", .implementation = kernel_implementation("portable"), .size = {64, 64}};
  work.generations = 1;
  work.implementation.make_driver = [&](const Workload& w) {
    return std::make_unique<Scripted>(w, starts);
  };
  Measurement measurement(work, UINT64_MAX);
  while (!measurement.has_enough_runs()) measurement.run();

  ASSERT_EQ(starts.size(), 10U);  // The check comes first.
  for (std::uint64_t i = 0; i < 9; ++i) EXPECT_TRUE(starts[i + 1] == soup({64, 64}, {.index = i}));
  Figures figures = measurement.figures();
  EXPECT_EQ(figures["runs"], 9);
  EXPECT_DOUBLE_EQ(figures["spread"], 0.75);
  EXPECT_DOUBLE_EQ(figures["rate"], 64 * 64 * 256 / 0.001);
  EXPECT_DOUBLE_EQ(figures["gate_limit"], figures["logic_rate"] * 64 / 16);
  EXPECT_DOUBLE_EQ(figures["share"], figures["rate"] / figures["gate_limit"]);
}

TEST(Measurement, SetsThreadsAgainstSeparateRuns) {
  Measurement measurement({.section = "",
                           .implementation = kernel_implementation("portable"),
                           .size = {64, 64},
                           .threads = 2},
                          UINT64_MAX);
  measurement.run();
  Figures figures = measurement.figures();
  EXPECT_GT(figures["separate_rate"], 0);
  EXPECT_DOUBLE_EQ(figures["gate_limit"], 2 * figures["logic_rate"] * 64 / 16);
}

TEST(Measurement, SetsOnlyALargeBoardAgainstACopy) {
  for (const int height : {64, 262144}) {
    Measurement measurement({.section = "",
                             .implementation = kernel_implementation(default_fast_kernel()),
                             .size = {64, height},
                             .generations = 1,
                             .against_copy = true},
                            UINT64_MAX);
    measurement.run();
    EXPECT_EQ(measurement.figures()["copy_rate"] > 0, height > 64);
  }
}

TEST(CheckSample, FindsOneWrongCellInTheLastOfItsBoards) {
  Batch batch({8, 8}, 64);
  fill_soups(batch);
  const auto stay = [](Board& /*board*/, std::size_t /*index*/) { return true; };
  check_sample(batch, stay);
  batch[63].set({7, 7}, !batch[63].get({7, 7}));
  EXPECT_THAT([&] { check_sample(batch, stay); },
              ThrowsMessage<std::runtime_error>(HasSubstr("board 63 differs")));
}

TEST(Measurement, IsSkippedWithAReasonIfMemoryIsShort) {
  Workload work{
      .section = "", .implementation = kernel_implementation("portable"), .size = {65536, 65536}};
  work.generations = 1;
  EXPECT_THAT([&] { const Measurement measurement(work, 512 << 20); },
              ThrowsMessage<Skipped>(HasSubstr("needs 640 MiB of memory, and 512 MiB is free")));
}

TEST(MemoryMeter, SeesAPeakThatHasPassed) {
  MemoryMeter meter;
  meter.forget_peak();
  if (!meter.peak()) GTEST_SKIP() << "this system does not report peak memory";
  EXPECT_GT(population(soup({16384, 8192})), 0U);  // 16 MiB
  EXPECT_GT(meter.peak().value_or(0), 14U << 20);
}

std::set<std::string> names(const SuiteOptions& options) {
  std::set<std::string> all;
  for (const Workload& work : suite(options)) {
    EXPECT_TRUE(all.insert(work.name()).second) << work.name() << " is there twice";
    EXPECT_LE(work.calls() * work.generations, 256) << work.name() << " lets its soup cool";
  }
  return all;
}

TEST(Suite, GivesEveryBoardToTheDefaultKernelAndToTheRestIfAsked) {
  const auto kernels_on = [](const std::string& call, const SuiteOptions& options) -> std::size_t {
    return std::ranges::count_if(names(options), [&](const std::string& name) {
      return name.ends_with("/" + call + "/threads:1");
    });
  };
  for (const char* call : {"65536x65536/torus/generations:256", "1000x1000/dead/generations:256"}) {
    EXPECT_EQ(kernels_on(call, {}), 1U);
    EXPECT_EQ(kernels_on(call, {.full = true}), fast_kernels().size());
  }
  for (const char* call : {"256x256/torus/generations:1", "16384x16384/torus/generations:256"}) {
    EXPECT_EQ(kernels_on(call, {}), fast_kernels().size());
  }
}

TEST(Suite, HasEdgesOnBothPairsOfSidesAndSingleStepsOfAnAwkwardBoard) {
  const std::set<std::string> all = names({});
  const std::string kernel = default_fast_kernel();
  for (const char* edges :
       {"dead", "klein-bottle", "klein-bottle-top", "shifted-torus", "shifted-torus-top"}) {
    EXPECT_TRUE(all.contains(kernel + "/1024x1024/" + edges + "/generations:256/threads:1"))
        << edges;
  }
  EXPECT_TRUE(all.contains(kernel + "/10007x3001/torus/generations:1/threads:1"));
}

TEST(Suite, DoublesThreadsUpToTheCores) {
  const std::set<std::string> all = names({.cores = 6});
  const std::string start =
      std::string(default_kernel()) + "/16384x16384/torus/generations:256/threads:";
  for (int count = 1; count <= 8; ++count) {
    EXPECT_EQ(all.contains(start + std::to_string(count)), count <= 2 || count == 4 || count == 6);
  }
}

}  // namespace
}  // namespace lanelife::bench
