// The smallest known circuits for B3/S23, one for each set of gates.
//
// Every bit of a vector is a cell of its own. Each row is first reduced to the two-bit sum of a
// cell and its two neighbours in that row. Four rows then give two rows of output:
//
//   above  ----------.
//   upper  --.        finish -> next upper
//             pair --:
//   lower  --'        finish -> next lower
//   below  ----------'
//
//   circuit          gates                        row sum   pair   finish   per output
//   TwoInputLife     and, or, xor, and-not        8 / 2     4 / 2  10       16
//   ThreeInputLife   any three inputs             4 / 2     3 / 2  4        7.5
//   MixedLife        xor, any three inputs        5 / 2     4 / 2  4        8.5
//   SelectLife       two inputs and bit select    5 / 2     6 / 2  6        11.5
//
// The gates in `pair` and `finish` came from a search, so their values have no tidy meaning.
// tests/kernels/circuits_test.cpp proves each circuit on every neighbourhood.
#pragma once

#include "kernels/circuits/circuit.hpp"

namespace lanelife::kernel {

template <class Isa>
struct TwoInputLife : Unrollable {
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;

  LANELIFE_INLINE static Row row(Vector west, Vector cell, Vector east) {
    const Vector odd = cell ^ east;
    return {odd ^ west, (cell & east) | (odd & west), cell};
  }

  LANELIFE_INLINE static Two<Row> rows(Vector west, Vector left, Vector right, Vector east) {
    const Vector odd = left ^ right;
    const Vector both = left & right;
    return {{odd ^ west, both | (odd & west), left}, {odd ^ east, both | (odd & east), right}};
  }

  LANELIFE_INLINE static Two<Vector> next(const Row& above, const Row& upper, const Row& lower,
                                          const Row& below) {
    const Vector ones = upper.ones ^ lower.ones;
    const Vector twos = upper.twos ^ lower.twos;
    const Vector fours = upper.twos & lower.twos;
    const Vector mixed = upper.ones ^ twos;
    const auto finish = [&](const Row& outer, Vector cell) LANELIFE_INLINE_LAMBDA {
      const Vector odd_or_alive = cell | (outer.ones ^ ones);
      const Vector uneven = ones | (upper.ones ^ outer.ones);
      const Vector possible = odd_or_alive & (fours ^ (uneven | mixed));
      return Isa::and_not(possible, outer.twos ^ uneven ^ twos);
    };
    return {finish(above, upper.cell), finish(below, lower.cell)};
  }
};

/// A three-input gate overwrites its first operand, so that is one which is not needed again.
template <class Isa>
struct ThreeInputLife : Unrollable {
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;

  static constexpr int parity = 0x96;
  static constexpr int majority = 0xE8;
  static constexpr int majority_from_parity = 0xD4;  // Of two inputs and the parity of all three.

  /// Bit 4a + 2b + c of `table` is the result.
  template <int table>
  LANELIFE_INLINE static Vector gate(Vector a, Vector b, Vector c) {
    return Isa::template ternary<table>(a, b, c);
  }

  LANELIFE_INLINE static Row row(Vector west, Vector cell, Vector east) {
    const Vector ones = gate<parity>(west, cell, east);
    return {ones, gate<majority_from_parity>(east, cell, ones), cell};
  }

  LANELIFE_INLINE static Two<Row> rows(Vector west, Vector left, Vector right, Vector east) {
    const Vector ones = gate<parity>(west, left, right);
    return {{ones, gate<majority_from_parity>(left, right, ones), left}, row(east, right, left)};
  }

  LANELIFE_INLINE static Two<Vector> next(const Row& above, const Row& upper, const Row& lower,
                                          const Row& below) {
    return finish(above, upper, lower, below,
                  {gate<parity>(above.ones, lower.ones, upper.ones),
                   gate<parity>(upper.ones, lower.ones, below.ones)});
  }

  /// `odd` says whether each output's nine cells have an odd sum.
  LANELIFE_INLINE static Two<Vector> finish(const Row& above, const Row& upper, const Row& lower,
                                            const Row& below, Two<Vector> odd) {
    const Vector p = gate<0x2B>(upper.twos, lower.twos, lower.ones);
    const Vector r = gate<majority>(upper.twos, lower.twos, lower.ones);
    const Vector q = gate<0x7E>(upper.ones, p, lower.ones);
    const auto output = [&](Vector is_odd, const Row& outer, Vector cell) LANELIFE_INLINE_LAMBDA {
      const Vector wrong_count = gate<0xE9>(gate<0x5C>(q, is_odd, p), r, outer.twos);
      return gate<0x0E>(wrong_count, is_odd, cell);
    };
    return {output(odd.first, above, upper.cell), output(odd.second, below, lower.cell)};
  }
};

/// AMD's Zen 4 and 5 cannot keep every pipe busy with three-input gates and also store. One gate
/// more, with three in every eight and a half of them a plain xor, is much faster there.
template <class Isa>
struct MixedLife : ThreeInputLife<Isa> {
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;

  LANELIFE_INLINE static Two<Row> rows(Vector west, Vector left, Vector right, Vector east) {
    constexpr int first_if_second_else_third = 0xE2;
    const Vector odd = Isa::plain_xor(left, right);
    const auto sum = [&](Vector outer, Vector cell) LANELIFE_INLINE_LAMBDA {
      const Vector ones = Isa::plain_xor(odd, outer);
      return Row{ones, Isa::template ternary<first_if_second_else_third>(outer, odd, left), cell};
    };
    return {sum(west, left), sum(east, right)};
  }

  LANELIFE_INLINE static Two<Vector> next(const Row& above, const Row& upper, const Row& lower,
                                          const Row& below) {
    const Vector ones = Isa::plain_xor(upper.ones, lower.ones);
    return MixedLife::finish(above, upper, lower, below,
                             {Isa::plain_xor(ones, above.ones), Isa::plain_xor(ones, below.ones)});
  }
};

template <class Isa>
struct SelectLife : Unrollable {
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;

  LANELIFE_INLINE static Row row(Vector west, Vector cell, Vector east) {
    const Vector odd = cell ^ east;
    return {odd ^ west, Isa::select(odd, west, cell), cell};
  }

  LANELIFE_INLINE static Two<Row> rows(Vector west, Vector left, Vector right, Vector east) {
    const Vector odd = left ^ right;
    return {{odd ^ west, Isa::select(odd, west, left), left},
            {odd ^ east, Isa::select(odd, east, left), right}};
  }

  LANELIFE_INLINE static Two<Vector> next(const Row& above, const Row& upper, const Row& lower,
                                          const Row& below) {
    const Vector ones = upper.ones ^ lower.ones;
    const Vector carried = (upper.ones & lower.ones) ^ lower.twos;
    const Vector fours = Isa::select(carried, upper.twos, lower.twos);
    const Vector twos = carried ^ upper.twos;
    const Vector other = Isa::or_not(fours, twos);
    const auto finish = [&](const Row& outer, Vector cell) LANELIFE_INLINE_LAMBDA {
      const Vector low = Isa::select(ones, Isa::or_not(cell, outer.ones), outer.ones);
      return Isa::select(Isa::select(outer.twos, other, twos), Isa::and_not(low, fours),
                         Isa::and_not(cell, low));
    };
    return {finish(above, upper.cell), finish(below, lower.cell)};
  }
};

}  // namespace lanelife::kernel
