#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cstdint>
#include <random>

#include "engine/compiled_rule.hpp"
#include "kernels/circuits/life.hpp"
#include "kernels/circuits/named.hpp"
#include "kernels/circuits/programmed.hpp"
#include "rule/counts.hpp"

namespace lanelife::kernel {
namespace {

/// Every kind of gate, on the lowest bit of a number.
struct OneBit {
  using Vector = Word;
  static constexpr int lanes = 1;

  static Vector load_once(const Word* from) { return *from & 1; }
  static void store(Word* to, Vector value) { *to = value; }
  static Vector broadcast(Word word) { return word; }
  static Vector and_not(Vector a, Vector b) { return a & ~b; }
  static Vector or_not(Vector a, Vector b) { return (a | ~b) & 1; }
  static Vector select(Vector mask, Vector set, Vector clear) { return mask != 0 ? set : clear; }
  static Vector plain_xor(Vector a, Vector b) { return a ^ b; }
  template <int table>
  static Vector ternary(Vector a, Vector b, Vector c) {
    return table >> (4 * a + 2 * b + c) & 1;
  }
};

unsigned life(unsigned neighbourhood) {
  const int neighbours = std::popcount(neighbourhood & 0b111'101'111);
  return neighbours == 3 || (neighbours == 2 && (neighbourhood & 0b000'010'000) != 0) ? 1 : 0;
}

// Four rows of three cells hold every one of the 512 neighbourhoods for both outputs.
template <class Circuit>
testing::AssertionResult computes(const Rule& rule, const Program& program = {}) {
  auto circuit = make_circuit<Circuit>(program);
  for (unsigned cells = 0; cells < 1U << 12; ++cells) {
    const auto row = [&](int shift) {
      return Circuit::row(cells >> (shift + 2) & 1, cells >> (shift + 1) & 1, cells >> shift & 1);
    };
    const auto [upper, lower] = circuit.next(row(9), row(6), row(3), row(0));
    if ((upper & 1) != rule.table()[cells >> 3] || (lower & 1) != rule.table()[cells & 511]) {
      return testing::AssertionFailure() << "cells " << cells << " of " << rule.table();
    }
  }
  return testing::AssertionSuccess();
}

template <class Circuit>
class LifeCircuit : public testing::Test {};
using Circuits = testing::Types<TwoInputLife<OneBit>, ThreeInputLife<OneBit>, MixedLife<OneBit>,
                                SelectLife<OneBit>>;
TYPED_TEST_SUITE(LifeCircuit, Circuits, );

TYPED_TEST(LifeCircuit, IsLifeOnEveryNeighbourhood) {
  Rule::Table table;
  for (unsigned cells = 0; cells < 512; ++cells) table[cells] = life(cells) != 0;
  EXPECT_TRUE(computes<TypeParam>(Rule(table)));
}

TYPED_TEST(LifeCircuit, SumsTwoColumnsAsItSumsOne) {
  const auto fields = [](RowSum<Word> row) { return std::array{row.ones, row.twos, row.cell}; };
  for (unsigned cells = 0; cells < 16; ++cells) {
    const auto cell = [&](int x) { return cells >> x & 1; };
    const auto [left, right] = TypeParam::rows(cell(0), cell(1), cell(2), cell(3));
    EXPECT_EQ(fields(left), fields(TypeParam::row(cell(0), cell(1), cell(2)))) << cells;
    EXPECT_EQ(fields(right), fields(TypeParam::row(cell(1), cell(2), cell(3)))) << cells;
  }
}

using Sums = TwoInputLife<OneBit>;

Rule life_like(unsigned birth, unsigned survival) { return Rule(table_of({birth, survival})); }

TEST(NamedCircuit, IsItsRuleOnEveryNeighbourhood) {
  EXPECT_TRUE((computes<HighLife<OneBit, Sums>>(life_like(0b001001000, 0b000001100))));
  EXPECT_TRUE((computes<DayAndNight<OneBit, Sums>>(life_like(0b111001000, 0b111011000))));
  EXPECT_TRUE((computes<Seeds<OneBit, Sums>>(life_like(0b000000100, 0))));
}

// The coefficients, and so the results, are linear in the rule: its single counts span all 2^18.
TEST(LifeLikeCircuit, IsEachSingleCountAndTheirMixtures) {
  const auto computes_counts = [](std::uint64_t counts) {
    const Counts lists{static_cast<unsigned>(counts & 511), static_cast<unsigned>(counts >> 9)};
    return computes<LifeLike<OneBit, Sums>>(Rule(table_of(lists)),
                                            engine::life_like_program(lists));
  };
  for (int count = 0; count < 18; ++count) ASSERT_TRUE(computes_counts(1U << count));
  std::mt19937 random(1);
  for (int trial = 0; trial < 20; ++trial) ASSERT_TRUE(computes_counts(random() % (1U << 18)));
}

TEST(AnyRuleCircuit, IsRandomTablesWhicheverCornersTheyIgnore) {
  std::mt19937 random(1);
  constexpr unsigned corners = 0b101'000'101;
  for (unsigned ignored = 0; ignored <= corners; ++ignored) {
    if ((ignored & ~corners) != 0) continue;
    Rule::Table table;
    for (unsigned cells = 0; cells < 512; ++cells) {
      table[cells] = (cells & ignored) != 0 ? table[cells & ~ignored] : random() % 2 != 0;
    }
    ASSERT_TRUE(computes<AnyRule<OneBit>>(Rule(table), engine::any_rule_program(Rule(table))));
  }
}

}  // namespace
}  // namespace lanelife::kernel
