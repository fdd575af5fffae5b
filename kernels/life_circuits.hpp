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
//   gates                        row sum   pair   finish   per output
//   and, or, xor, and-not        5         4 / 2  10       17
//   any three inputs             2         3 / 2  4        7.5
//   two inputs and bit select    3         6 / 2  6        12
//
// The gates in `pair` and `finish` came from a search, so their values have no tidy meaning.
// tests/kernels/circuits_test.cpp proves each circuit on every neighbourhood.
#pragma once

#include "kernels/circuit.hpp"

namespace lanelife::kernel {

template <class Isa>
struct TwoInputLife {
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;

  LANELIFE_INLINE static Row row(Vector west, Vector cell, Vector east) {
    const Vector odd = cell ^ east;
    return {odd ^ west, (cell & east) | (odd & west), cell};
  }

  LANELIFE_INLINE static Two<Vector> next(Row above, Row upper, Row lower, Row below) {
    const Vector ones = upper.ones ^ lower.ones;
    const Vector twos = upper.twos ^ lower.twos;
    const Vector fours = upper.twos & lower.twos;
    const Vector mixed = upper.ones ^ twos;
    const auto finish = [&](Row outer, Vector cell) LANELIFE_INLINE_LAMBDA {
      const Vector odd_or_alive = cell | (outer.ones ^ ones);
      const Vector uneven = ones | (upper.ones ^ outer.ones);
      const Vector possible = odd_or_alive & (fours ^ (uneven | mixed));
      return Isa::and_not(possible, outer.twos ^ uneven ^ twos);
    };
    return {finish(above, upper.cell), finish(below, lower.cell)};
  }
};

template <class Isa>
struct ThreeInputLife {
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;

  static constexpr int parity = 0x96;
  static constexpr int majority = 0xE8;

  /// Bit 4a + 2b + c of `table` is the result.
  template <int table>
  LANELIFE_INLINE static Vector gate(Vector a, Vector b, Vector c) {
    return Isa::template ternary<table>(a, b, c);
  }

  LANELIFE_INLINE static Row row(Vector west, Vector cell, Vector east) {
    return {gate<parity>(west, cell, east), gate<majority>(west, cell, east), cell};
  }

  LANELIFE_INLINE static Two<Vector> next(Row above, Row upper, Row lower, Row below) {
    const Vector p = gate<0x4D>(lower.twos, lower.ones, upper.twos);
    const Vector q = gate<0x7E>(p, lower.ones, upper.ones);
    const Vector r = gate<majority>(lower.twos, lower.ones, upper.twos);
    const auto finish = [&](Row outer, Vector cell) LANELIFE_INLINE_LAMBDA {
      const Vector odd = gate<parity>(outer.ones, lower.ones, upper.ones);
      const Vector wrong_count = gate<0xE9>(gate<0x5C>(q, odd, p), r, outer.twos);
      return gate<0x0E>(wrong_count, odd, cell);
    };
    return {finish(above, upper.cell), finish(below, lower.cell)};
  }
};

template <class Isa>
struct SelectLife {
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;

  LANELIFE_INLINE static Row row(Vector west, Vector cell, Vector east) {
    const Vector odd = cell ^ east;
    return {odd ^ west, Isa::select(odd, west, cell), cell};
  }

  LANELIFE_INLINE static Two<Vector> next(Row above, Row upper, Row lower, Row below) {
    const Vector ones = upper.ones ^ lower.ones;
    const Vector carried = (upper.ones & lower.ones) ^ lower.twos;
    const Vector fours = Isa::select(carried, upper.twos, lower.twos);
    const Vector twos = carried ^ upper.twos;
    const Vector other = Isa::or_not(fours, twos);
    const auto finish = [&](Row outer, Vector cell) LANELIFE_INLINE_LAMBDA {
      const Vector low = Isa::select(ones, Isa::or_not(cell, outer.ones), outer.ones);
      return Isa::select(Isa::select(outer.twos, other, twos), Isa::and_not(low, fours),
                         Isa::and_not(cell, low));
    };
    return {finish(above, upper.cell), finish(below, lower.cell)};
  }
};

}  // namespace lanelife::kernel
