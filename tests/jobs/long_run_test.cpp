#include "jobs/long_run.hpp"

#include <vector>

#include <gmock/gmock.h>

namespace lanelife::jobs {
namespace {

/// Takes at most four generations in a call, as if a checkpoint kept falling due.
class RecordingTarget final : public Steppable {
 public:
  [[nodiscard]] std::uint64_t generation() const override { return generation_; }
  [[nodiscard]] std::uint64_t population() const override { return 1; }
  [[nodiscard]] const Bounds& bounds() const override { return bounds_; }
  void expect(std::uint64_t generations) override { expected.push_back(generations); }
  std::uint64_t step(std::uint64_t generations, const StepOptions& /*options*/) override {
    generations = std::min<std::uint64_t>(generations, 4);
    generation_ += generations;
    return generations;
  }
  void save_checkpoint() override { checkpoints.push_back(generation_); }

  std::vector<std::uint64_t> expected;
  std::vector<std::uint64_t> checkpoints;

 private:
  std::uint64_t generation_ = 100;
  Bounds bounds_{.size = {2, 2}};
};

TEST(LongRun, CheckpointsMoveNoSampleAndTheTargetHearsTheWholeLength) {
  RecordingTarget target;
  std::vector<std::uint64_t> samples;
  LongRun(target, {.steps = 15, .every = 6, .checkpoint_seconds = 0}, {}).run([&] {
    samples.push_back(target.generation());
  });
  EXPECT_THAT(samples, testing::ElementsAre(100, 106, 112, 115));
  EXPECT_THAT(target.checkpoints, testing::ElementsAre(104, 106, 110, 112));
  EXPECT_THAT(target.expected, testing::ElementsAre(15));
}

TEST(LongRun, ASlowReaderGetsEveryRow) {
  RecordingTarget target;
  std::string read;
  LongRun run(target, {.steps = 3, .every = 2}, {});
  run.run_with_csv([&](std::string_view rows) {
    read += rows.front();
    return 1;
  });
  EXPECT_EQ(read + run.unwritten_rows(),
            "generation,population,density\n100,1,0.25\n102,1,0.25\n103,1,0.25\n");
}

TEST(LongRun, AStalledReaderHoldsUpTheRunButNotAStop) {
  RecordingTarget target;
  int attempts = 0;
  LongRun run(target, {.steps = 9}, {.stop_requested = [&] { return attempts >= 5; }});
  run.run_with_csv([&](std::string_view /*rows*/) {
    ++attempts;
    return 0;
  });
  EXPECT_EQ(attempts, 5);
  EXPECT_EQ(run.left(), 9);
}

}  // namespace
}  // namespace lanelife::jobs
