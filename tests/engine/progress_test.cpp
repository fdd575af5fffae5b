#include "runtime/progress.hpp"

#include <thread>

#include "engine/internals.hpp"
#include "engine/world.hpp"
#include "support/boards.hpp"

namespace lanelife::test {
namespace {

constexpr std::uint64_t endless = std::uint64_t{1} << 60;

TEST(Progress, ACancelledCallStopsAtTheGenerationThatItReports) {
  const Board start = centred(glider(), {100, 101});
  const auto glider_at = [&](std::uint64_t generation) {
    const auto cells = static_cast<std::int64_t>(generation / 4);
    return stepped(rotated(start, {-cells, -cells}), generation % 4);
  };

  Board board = start;
  std::vector<std::uint64_t> reports;
  const auto stop_at_second = [&](std::uint64_t done) {
    EXPECT_EQ(board, glider_at(done));
    reports.push_back(done);
    return reports.size() < 2;
  };
  const std::uint64_t done = Engine().step(board, endless, {.on_progress = stop_at_second});
  EXPECT_THAT(reports, testing::ElementsAre(testing::Lt(done), done));
  EXPECT_EQ(board, glider_at(done));
}

TEST(Progress, TheLongestCallStaysInALayoutThatSupportsItsEdges) {
  for (const Edges& edges : {Edges::cross_surface(), Edges::sphere(),
                             Edges::klein_bottle(Edges::Sides::left_and_right)}) {
    const EngineOptions options{.rule = Rule::parse("B34/S34"), .edges = edges, .skip_idle = false};
    const Board start = soup({60, 60});
    Board board = start;
    const auto stop = [](std::uint64_t /*done*/) { return false; };
    const std::uint64_t done = Engine(options).step(board, UINT64_MAX, {.on_progress = stop});
    EXPECT_EQ(board, stepped(start, done, options));
  }
}

TEST(Progress, SlicesAreLongEnoughToPayForStripsAndNoLonger) {
  using engine::LayoutPolicy;
  constexpr engine::Throughput life{.lanes = 8, .is_table_rule = false};
  EXPECT_EQ(LayoutPolicy::strip_slice({65536, 65536}, life), 512);
  EXPECT_EQ(LayoutPolicy::strip_slice({65536, 65536}, {8, true}), 64);
  EXPECT_NEAR(static_cast<double>(LayoutPolicy::strip_slice({1024, 1024}, life)), 8192, 200);
  EXPECT_EQ(LayoutPolicy::row_slice({65536, 65536}, life), 1);
}

// Each conversion and each pass is a job for the pool, so any other slices would change the count.
TEST(Progress, BeingAbleToStopDoesNotChangeHowARunIsStepped) {
  for (const Board& start : {soup({4096, 4096}), centred(soup({1600, 1600}), {4096, 4096})}) {
    const auto jobs_with = [&](const StepOptions& options) {
      int jobs = 0;
      const auto pool = [&](int count, const std::function<void(int)>& task) {
        ++jobs;
        for (int index = 0; index < count; ++index) task(index);
      };
      Board board = start;
      Engine({.threads = 2, .parallel_for = pool}).step(board, 1100, options);
      return jobs;
    };
    const int plain = jobs_with({});
    EXPECT_GT(plain, 10);
    EXPECT_EQ(jobs_with({[](std::uint64_t) { return true; }}), plain);
  }
}

TEST(Progress, ASlowWorldCanStopAfterItsFirstGeneration) {
  const auto slowly = [](BoardView, const Rule&, const Edges&) {
    std::this_thread::sleep_for(runtime::Progress::interval);
  };
  engine::Context context({}, {"slow", "", nullptr, slowly}, engine::machine_policy());
  Board board({8, 8});
  EXPECT_EQ(engine::step(context, board, 1000, {[](std::uint64_t) { return false; }}), 1);
}

TEST(Progress, ReportsThatAreSlowToPrepareComeLessOften) {
  int reports = 0;
  const std::function<bool(std::uint64_t)> count = [&](std::uint64_t) { return ++reports > 0; };
  runtime::Progress progress(count);
  const auto wait = [] { std::this_thread::sleep_for(5 * runtime::Progress::interval); };
  wait();
  progress.poll(1, wait);
  wait();
  progress.poll(2);
  EXPECT_EQ(reports, 1);
}

TEST(Progress, TheEndIsReported) {
  Board board = soup({200, 200});
  std::uint64_t last = 0;
  const auto note = [&](std::uint64_t done) { return (last = done) != 0; };
  EXPECT_EQ(Engine().step(board, 1001, {.on_progress = note}), 1001);
  EXPECT_EQ(last, 1001);
  EXPECT_EQ(board, stepped(soup({200, 200}), 1001));
}

TEST(Progress, AUniverseCountsOnlyTheGenerationsDone) {
  // A spaceship that has to be stepped, as a lone glider does not.
  Universe universe(CellSet(Board::from_text("#..#. ....# #...# .####")), {.generation = 10});
  const auto stop = [&](std::uint64_t done) {
    EXPECT_EQ(universe.generation(), 10 + done);
    return false;
  };
  const std::uint64_t done = universe.step(endless, {.on_progress = stop});
  EXPECT_LT(done, endless);
  EXPECT_EQ(universe.generation(), 10 + done);
}

}  // namespace
}  // namespace lanelife::test
