// The cases cover what the manual says that they do.
#include <algorithm>
#include <bitset>
#include <set>

#include "board/bits.hpp"
#include "support/boards.hpp"
#include "verify/cases/families.hpp"
#include "verify/cases/neighbourhoods.hpp"

namespace lanelife::verify {
namespace {

unsigned neighbourhood(const Board& board, std::int64_t x, std::int64_t y) {
  unsigned index = 0;
  for (int i = 0; i < 9; ++i) {
    const std::uint64_t* row = board.row(bits::wrap(y + i / 3 - 1, board.height()));
    index = index * 2 + unsigned{bits::get(row, bits::wrap(x + i % 3 - 1, board.width()))};
  }
  return index;
}

std::vector<Case> all_cases(std::uint64_t seed, double share) {
  std::vector<Case> cases;
  for (const Family family : all_families()) {
    std::ranges::move(generate_cases(family, engine_capabilities(), seed, share),
                      std::back_inserter(cases));
  }
  return cases;
}

TEST(Neighbourhoods, EachCellSeesAllOfThemAndSoDoCornersOfAnySize) {
  for (const Size size : {Size{66, 3}, Size{7, 8}}) {
    std::vector<std::bitset<512>> seen(size.width * size.height);
    for (unsigned bits = 0; bits < 512; ++bits) {
      const Board board = one_neighbourhood_each(size, bits, {3, 4}, 1);
      for (std::int64_t i = 0; i < std::ssize(seen); ++i) {
        seen[i].set(neighbourhood(board, i % size.width, i / size.width));
      }
    }
    EXPECT_TRUE(seen.front().all() && seen.back().all());
    EXPECT_EQ(std::ranges::all_of(seen, &std::bitset<512>::all), size.width % 3 == 0);
  }
}

TEST(Neighbourhoods, EachColumnAndRowSeesAllOfThem) {
  for (const int side : {4, 5, 64, 65}) {
    std::vector<std::bitset<512>> seen(2 * side);
    for (const int start : {0, side / 2}) {
      const Board tall = neighbourhoods_down_columns({side, neighbourhood_length}, start, 1);
      const Board wide = neighbourhoods_along_rows({neighbourhood_length, side}, start, 2);
      for (int line = 0; line < side; ++line) {
        for (int along = 1; along <= 512; ++along) {
          seen[line].set(neighbourhood(tall, line, along));
          seen[side + line].set(neighbourhood(wide, along, line));
        }
      }
    }
    EXPECT_TRUE(std::ranges::all_of(seen, &std::bitset<512>::all)) << side;
  }
}

TEST(Neighbourhoods, AnAreaHoldsAllOfThem) {
  const Board board = neighbourhoods_in_area({48, 35}, 1, 0);
  std::bitset<512> seen;
  for (int y = 2; y < 34; ++y) {
    for (int x = 1; x < 48; x += 3) seen.set(neighbourhood(board, x, y));
  }
  EXPECT_TRUE(seen.all());
}

TEST(Cases, HasBothSidesOfEveryThresholdOfEveryTuningOnEachKindOfEdges) {
  std::set<std::tuple<std::int64_t, std::int64_t, Edges::Kind>> planned;
  std::set<std::int64_t> threads;
  for (const Case& call : all_cases(0, 1)) {
    const verify::Setup setup = verify::Setup::parse(call.setup);
    ASSERT_EQ(to_string(setup), call.setup);
    if (call.rule == Rule()) planned.emplace(setup.tuning, call.generations, call.edges.kind());
    threads.insert(setup.threads);
  }
  EXPECT_GE(threads.size(), 4U);
  for (std::int64_t tuning = 0; tuning < std::ssize(all_policies()); ++tuning) {
    for (const std::int64_t depth : generation_thresholds(tuning)) {
      for (const Dynamics& dynamics : engine_capabilities().common) {
        for (const std::int64_t count : {depth - 1, depth, depth + 1}) {
          EXPECT_TRUE(count == 0 || planned.contains({tuning, count, dynamics.edges.kind()}));
        }
      }
    }
  }
}

TEST(Cases, DependsOnTheSeedAndTheShareAlone) {
  const auto summary = [](std::uint64_t seed, double share) {
    std::vector<std::string> lines;
    for (const Case& call : all_cases(seed, share)) {
      lines.push_back(std::to_string(hash(call.input)) + call.setup);
    }
    return lines;
  };
  const std::vector<std::string> first = summary(1, 0.02);
  EXPECT_EQ(summary(1, 0.02), first);
  EXPECT_NE(summary(2, 0.02), first);
  EXPECT_GT(summary(1, 0.2).size(), 3 * first.size());
}

}  // namespace
}  // namespace lanelife::verify
