// Circuits of their own for the best known rules after Life. They take their row sums from a
// circuit for Life, and are laid out as life.hpp draws.
//
// The gates came from a search, so their values have no tidy meaning. Compilers merge some of them
// into three-input gates where there are such.
#pragma once

#include "kernels/circuits/circuit.hpp"

namespace lanelife::kernel {

/// B36/S23.
template <class Isa, class Sums>
struct HighLife : Sums {
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;

  LANELIFE_INLINE static Two<Vector> next(const Row& above, const Row& upper, const Row& lower,
                                          const Row& below) {
    const Vector ones = upper.ones ^ lower.ones;
    const Vector twos = upper.twos ^ lower.twos;
    const Vector p = twos ^ (upper.ones | lower.ones);
    const Vector q = (p ^ upper.twos) | twos;
    const auto finish = [&](const Row& outer, Vector cell) LANELIFE_INLINE_LAMBDA {
      const Vector odd = outer.ones ^ ones;
      const Vector r = (odd & outer.ones) ^ p;
      return (r ^ (cell | odd) ^ outer.twos) & (q ^ ((p ^ outer.twos) & r));
    };
    return {finish(above, upper.cell), finish(below, lower.cell)};
  }
};

/// B3678/S34678.
template <class Isa, class Sums>
struct DayAndNight : Sums {
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;

  LANELIFE_INLINE static Two<Vector> next(const Row& above, const Row& upper, const Row& lower,
                                          const Row& below) {
    const Vector ones = upper.ones ^ lower.ones;
    const Vector twos = upper.twos ^ lower.twos;
    const Vector carried = (upper.ones & lower.ones) ^ twos;
    const Vector fours = upper.twos & lower.twos;
    const auto finish = [&](const Row& outer, Vector cell) LANELIFE_INLINE_LAMBDA {
      const Vector p = outer.twos ^ carried;
      const Vector q = Isa::and_not(cell, ones) ^ p;
      const Vector r = outer.ones ^ cell;
      return q ^ Isa::and_not((r | p) & (q ^ fours ^ (outer.twos & twos)), ones ^ r);
    };
    return {finish(above, upper.cell), finish(below, lower.cell)};
  }
};

/// B2/S.
template <class Isa, class Sums>
struct Seeds : Sums {
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;

  LANELIFE_INLINE static Two<Vector> next(const Row& above, const Row& upper, const Row& lower,
                                          const Row& below) {
    const Vector ones = upper.ones ^ lower.ones;
    const Vector any_one = upper.ones | lower.ones;
    const Vector any_two = upper.twos | lower.twos;
    const Vector too_many = (any_one & any_two) | (upper.twos & lower.twos);
    const Vector some = any_one ^ any_two;
    const auto finish = [&](const Row& outer, Vector cell) LANELIFE_INLINE_LAMBDA {
      return Isa::and_not(outer.twos ^ some, too_many | (outer.ones ^ ones) | cell);
    };
    return {finish(above, upper.cell), finish(below, lower.cell)};
  }
};

}  // namespace lanelife::kernel
