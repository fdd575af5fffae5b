#include "engine/progress.hpp"

#include <thread>

#include "support/boards.hpp"

namespace lanelife::test {
namespace {

constexpr std::uint64_t endless = std::uint64_t{1} << 60;

TEST(Progress, ACancelledCallStopsAtTheGenerationThatItReports) {
  const Board start = centred(Board::from_text(".#. ..# ###"), {100, 101});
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

TEST(Progress, StagesAreEfficientIfThatIsQuickEnough) {
  using namespace std::chrono_literals;
  EXPECT_EQ(engine::next_stage(1, 1us, 512), 512);
  EXPECT_EQ(engine::next_stage(512, 1ms, 512), 1024);
  EXPECT_EQ(engine::next_stage(512, 500ms, 512), 512);
  EXPECT_EQ(engine::next_stage(512, 2s, 512), 192);
  EXPECT_EQ(engine::next_stage(1, 250ms, 512), 3);
  EXPECT_EQ(engine::next_stage(1, 9s, 512), 1);
  EXPECT_EQ(engine::next_stage(UINT64_MAX, 0s, 512), std::uint64_t{1} << 63);
}

TEST(Progress, ASlowWorldReportsAfterItsFirstGeneration) {
  const engine::Workshop workshop({}, engine::choose_kernel(""), engine::machine_tuning());
  const auto slowly = [](std::uint64_t) { std::this_thread::sleep_for(engine::report_interval); };
  const auto stop = [](std::uint64_t) { return false; };
  EXPECT_EQ(engine::Stages(workshop).run(1000, {.on_progress = stop}, slowly), 1);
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
  Universe universe(CellSet(Board::from_text(".#. ..# ###")), {.generation = 10});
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
