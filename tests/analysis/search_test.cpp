// The search against a map of every state, on random small worlds.
#include <algorithm>
#include <array>
#include <map>
#include <random>

#include "analysis/cycle_search.hpp"
#include "support/boards.hpp"

namespace lanelife::test {
namespace {

constexpr std::uint64_t horizon = 600;

/// Every generation up to the horizon or the first repeat.
struct Naive {
  std::vector<CellSet> states;
  std::optional<Cycle> cycle;

  explicit Naive(Universe universe) {
    std::map<std::vector<std::int64_t>, std::uint64_t> seen;
    for (std::uint64_t now = 0; now <= horizon && !cycle; ++now, universe.step()) {
      std::vector<std::int64_t> runs;
      states.emplace_back(universe.cells()).for_each_run([&](Point start, std::int64_t length) {
        runs.insert(runs.end(), {start.x, start.y, length});
      });
      const auto [first, is_new] = seen.emplace(runs, now);
      if (!is_new) cycle = Cycle{first->second, now - first->second};
    }
  }
};

Rule draw_rule(std::mt19937_64& random) {
  constexpr std::array named{"B3/S23", "B3/S23",   "B36/S23",
                             "B2/S",   "B2-a/S12", "B0123478/S01234678"};
  if (random() % 4 != 0) return Rule::parse(named.at(random() % named.size()));
  Rule::Table table;
  for (std::size_t cells = 0; cells < table.size(); ++cells) table[cells] = random() % 4 == 0;
  return Rule(table);
}

/// Tries limits on both sides of transient + period, and returns whether there was a cycle.
bool expect_as_naive(const CellSet& cells, const UniverseOptions& options, std::uint64_t hash_mask,
                     std::mt19937_64& random) {
  const Naive naive(Universe(cells, options));
  const std::uint64_t end = naive.states.size() - 1;
  std::vector<std::uint64_t> limits{0, random() % end, end - 1, end};
  if (naive.cycle) limits.insert(limits.end(), {end + 1, end + random() % 100, UINT64_MAX});

  Universe universe(cells, options);
  RepeatDetector repeats(universe);
  for (const std::uint64_t limit : limits) {
    SCOPED_TRACE(to_string(RuleString{options.rule, options.bounds}) + ", limit " +
                 std::to_string(limit));
    const std::optional<Cycle> expected = limit >= end ? naive.cycle : std::nullopt;
    runtime::Progress no_progress;
    analysis::CycleSearch search(universe, no_progress, hash_mask);
    EXPECT_EQ(search.settle(limit), expected);
    const analysis::Snapshot last = search.cursor().snapshot();
    EXPECT_EQ(last.generation, expected ? expected->transient : limit);
    EXPECT_EQ(last.cells, naive.states.at(last.generation));
    EXPECT_EQ(repeats.cycle_by(limit), expected);
  }

  // By small strides the search pauses, and goes on, at every point of its work.
  RepeatDetector follower(universe);
  for (std::uint64_t now = 0; now < end; now += 1 + random() % 3) {
    EXPECT_EQ(follower.cycle_by(now), std::nullopt) << now;
  }
  EXPECT_EQ(follower.cycle_by(end), naive.cycle);
  return naive.cycle.has_value();
}

void expect_bounded_as_naive(int worlds, std::uint64_t hash_mask) {
  std::mt19937_64 random(hash_mask);
  const std::vector<Edges> edges = all_edges();
  int cycles = 0;
  for (int world = 0; world < worlds; ++world) {
    const Edges& kind = edges[world % edges.size()];
    const Bounds bounds{fitted({2 + random() % 7 * 2, 1 + random() % 12}, kind), kind};
    const Size even{bounds.size.width, bounds.size.height + bounds.size.height % 2};
    const bool twisted = kind.kind() == Edges::Kind::klein_bottle;
    const UniverseOptions options{.rule = draw_rule(random),
                                  .bounds = twisted ? Bounds{even, kind} : bounds};
    const CellSet cells(soup(options.bounds.size, {.density = 0.4, .seed = random()}),
                        options.bounds.box().corner());
    cycles += expect_as_naive(cells, options, hash_mask, random) ? 1 : 0;
  }
  EXPECT_GT(cycles, worlds / 4);
  EXPECT_LT(cycles, worlds);
}

TEST(CycleSearch, AgreesWithAMapOfStatesForAnyRuleAndEdges) {
  expect_bounded_as_naive(400, UINT64_MAX);
}

TEST(CycleSearch, IsNotMisledByEqualHashes) {
  expect_bounded_as_naive(40, 0);
  expect_bounded_as_naive(60, 15);
}

TEST(CycleSearch, AgreesWithAMapOfStatesAlongEndlessSides) {
  std::mt19937_64 random(1);
  int cycles = 0;
  constexpr int worlds = 60;
  for (int world = 0; world < worlds; ++world) {
    const std::array sizes{Size{0, 0}, Size{0, 12}, Size{9, 0}};
    const UniverseOptions options{.bounds = {.size = sizes.at(world % 3)},
                                  .skip_idle = world % 4 != 0};
    const CellSet cells(soup({6, 6}, {.seed = random()}), {-3, -3});
    cycles += expect_as_naive(cells, options, UINT64_MAX, random) ? 1 : 0;
  }
  EXPECT_GT(cycles, worlds / 4);
  EXPECT_LT(cycles, worlds);
}

}  // namespace
}  // namespace lanelife::test
