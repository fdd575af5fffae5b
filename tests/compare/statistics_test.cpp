#include "tools/compare/statistics.hpp"

#include <numeric>
#include <random>
#include <utility>

#include <gtest/gtest.h>

namespace lanelife::compare {
namespace {

std::vector<double> one_to(int count) {
  std::vector<double> samples(count);
  std::iota(samples.rbegin(), samples.rend(), 1);
  return samples;
}

/// In how many of 100 comparisons each decision is reached, when NEW truly takes `cost` times as
/// long. Runs jitter by 10%, and one in five is held up by as much as ten times its length.
int times_decided(Decision wanted, double cost) {
  std::mt19937_64 random(1);
  const auto uniform = [&] { return static_cast<double>(random() >> 11) * 0x1p-53; };
  const auto run = [&] { return 1 + 0.1 * uniform() + (uniform() < 0.2 ? 10 * uniform() : 0); };
  int times = 0;
  for (int comparison = 0; comparison < 100; ++comparison) {
    std::vector<double> ratios;
    Decision decision = Decision::undecided;
    while (decision == Decision::undecided && ratios.size() < 400) {
      for (int pair = 0; pair < 10; ++pair) ratios.push_back(cost * run() / run());
      decision = decide(median_interval(ratios, 0.01), 1.05);
    }
    times += decision == wanted ? 1 : 0;
  }
  return times;
}

TEST(Statistics, MedianOfOddAndEvenCounts) {
  EXPECT_EQ(median({7}), 7);
  EXPECT_EQ(median({9, 1, 2}), 2);
  EXPECT_EQ(median({100, 1, 4, 2}), 3);
}

// 2^10 / 11 is 93, and 2^11 / 12 is 171.
TEST(Statistics, NoIntervalUntilTheOddsAreReached) {
  EXPECT_FALSE(median_interval({}, 0.01));
  EXPECT_FALSE(median_interval(one_to(10), 0.01));
  const std::optional<Interval> interval = median_interval(one_to(11), 0.01);
  ASSERT_TRUE(interval);
  EXPECT_EQ(interval->low, 1);
  EXPECT_EQ(interval->high, 11);
}

// 2^30 / (31 * C(30, k)) is 243 for k = 5, and 58 for k = 6.
TEST(Statistics, TrimsAsFarAsTheRiskAllows) {
  EXPECT_EQ(median_interval(one_to(30), 0.01)->low, 6);
  EXPECT_EQ(median_interval(one_to(30), 0.01)->high, 25);
  EXPECT_EQ(median_interval(one_to(30), 0.001)->low, 5);
}

// Exactly, not by simulation: follows every count of samples below the median.
TEST(Statistics, LookingAfterEverySampleStaysWithinTheRisk) {
  std::vector<double> chance{1};
  double missed = 0;
  for (int count = 1; count <= 500; ++count) {
    chance.push_back(0);
    for (int below = count; below >= 0; --below) {
      chance[below] = (chance[below] + (below > 0 ? chance[below - 1] : 0)) / 2;
    }
    const std::optional<Interval> interval = median_interval(one_to(count), 0.05);
    for (int below = 0; interval && below <= count; ++below) {
      const double truth = below + 0.5;
      if (truth < interval->low || truth > interval->high)
        missed += std::exchange(chance[below], 0);
    }
  }
  EXPECT_LE(missed, 0.05);
  EXPECT_GE(missed, 0.02);  // Nor is it needlessly wide.
}

TEST(Statistics, DecidesOnlyWhenTheWholeIntervalIsOnOneSide) {
  EXPECT_EQ(decide(std::nullopt, 1.05), Decision::undecided);
  EXPECT_EQ(decide(Interval{0.5, 1.05}, 1.05), Decision::within_limit);
  EXPECT_EQ(decide(Interval{1.05, 2}, 1.05), Decision::undecided);
  EXPECT_EQ(decide(Interval{1.06, 2}, 1.05), Decision::over_limit);
}

TEST(Statistics, SeesThroughHeavyNoise) {
  EXPECT_EQ(times_decided(Decision::within_limit, 1), 100);
  EXPECT_EQ(times_decided(Decision::over_limit, 1.15), 100);
}

}  // namespace
}  // namespace lanelife::compare
