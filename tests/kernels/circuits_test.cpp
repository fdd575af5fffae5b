#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cstdint>

#include "kernels/life_circuits.hpp"

namespace lanelife::kernel {
namespace {

/// Every kind of gate, on the lowest bit of a number.
struct OneBit {
  using Vector = unsigned;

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

template <class Circuit>
class LifeCircuit : public testing::Test {};
using Circuits = testing::Types<TwoInputLife<OneBit>, ThreeInputLife<OneBit>, MixedLife<OneBit>,
                                SelectLife<OneBit>>;
TYPED_TEST_SUITE(LifeCircuit, Circuits, );

// Four rows of three cells hold every one of the 512 neighbourhoods for both outputs.
TYPED_TEST(LifeCircuit, IsLifeOnEveryNeighbourhood) {
  for (unsigned cells = 0; cells < 1U << 12; ++cells) {
    const auto row = [&](int shift) {
      return TypeParam::row(cells >> (shift + 2) & 1, cells >> (shift + 1) & 1, cells >> shift & 1);
    };
    const auto [upper, lower] = TypeParam::next(row(9), row(6), row(3), row(0));
    ASSERT_EQ(upper, life(cells >> 3)) << cells;
    ASSERT_EQ(lower, life(cells & 511)) << cells;
  }
}

TYPED_TEST(LifeCircuit, SumsTwoColumnsAsItSumsOne) {
  const auto fields = [](RowSum<unsigned> row) { return std::array{row.ones, row.twos, row.cell}; };
  for (unsigned cells = 0; cells < 16; ++cells) {
    const auto cell = [&](int x) { return cells >> x & 1; };
    const auto [left, right] = TypeParam::rows(cell(0), cell(1), cell(2), cell(3));
    EXPECT_EQ(fields(left), fields(TypeParam::row(cell(0), cell(1), cell(2)))) << cells;
    EXPECT_EQ(fields(right), fields(TypeParam::row(cell(1), cell(2), cell(3)))) << cells;
  }
}

}  // namespace
}  // namespace lanelife::kernel
