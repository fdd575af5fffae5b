// Circuits that are told their rule at run time. Any function of bits is a polynomial in which xor
// adds and `and` multiplies, so one circuit serves them all, with the coefficients as data:
//
//   f(x, y) = (a ^ x & b) ^ y & (c ^ x & d)        and so on, one level for each variable
//
// The lowest levels would hold most of the gates, but one variable has only 4 functions and two
// have only 16. So all of those are worked out, and each coefficient is looked up among them.
// src/engine/compiled_rule.cpp finds the coefficients.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::kernel {

/// Everything here is done for the two outputs at once, which halves the loads of the program.
template <class Isa>
class Polynomial {
 public:
  using Vector = typename Isa::Vector;
  using Pair = Two<Vector>;

  LANELIFE_INLINE explicit Polynomial(const Program& program) : program_(program) {
    define(0, {Isa::broadcast(0), Isa::broadcast(0)});
  }

  /// Sets the function with an even `number`, and the next to its opposite.
  LANELIFE_INLINE void define(int number, Pair value) {
    Word* at = functions_ + number * Program::function_pitch;
    Isa::store(at, value.first);
    Isa::store(at + Isa::lanes, value.second);
    Isa::store(at + Program::function_pitch, ~value.first);
    Isa::store(at + Program::function_pitch + Isa::lanes, ~value.second);
  }

  /// The polynomial in the first `count` variables, with the coefficients from `first` on.
  template <int count>
  [[nodiscard]] LANELIFE_INLINE Pair evaluate(const auto& variables, std::ptrdiff_t first) const {
    if constexpr (count == 0) {
      const Word* at = functions_ + program_.coefficients[first];
      return {Isa::load_once(at), Isa::load_once(at + Isa::lanes)};
    } else {
      constexpr int half = 1 << (count - 1);
      Pair without = evaluate<count - 1>(variables, first);
      if (half >= 8 && is_zero(first + half, half)) return without;
      return add_product(without, variables, count - 1,
                         evaluate<count - 1>(variables, first + half));
    }
  }

  /// For whole eights of coefficients.
  [[nodiscard]] LANELIFE_INLINE bool is_zero(std::ptrdiff_t first, int count) const {
    return (program_.nonzero_eights >> (first >> 3) & ((1U << count / 8) - 1)) == 0;
  }

  LANELIFE_INLINE static Pair add_product(Pair sum, const auto& variables, int variable,
                                          Pair factor) {
    return {sum.first ^ (variables.first.at[variable] & factor.first),
            sum.second ^ (variables.second.at[variable] & factor.second)};
  }

 private:
  alignas(64) Word functions_[16 * Program::function_pitch];  // NOLINT(modernize-avoid-c-arrays)
  const Program& program_;
};

/// For each of the two outputs, the four bits of the sum of all nine cells, the lowest first.
template <class Isa, class Vector = typename Isa::Vector>
LANELIFE_INLINE Two<Vectors<Isa, 4>> sums_of_nine(const RowSum<Vector>& above,
                                                  const RowSum<Vector>& upper,
                                                  const RowSum<Vector>& lower,
                                                  const RowSum<Vector>& below) {
  const Vector ones = upper.ones ^ lower.ones;
  const Vector carry = upper.ones & lower.ones;
  const Vector uneven = upper.twos ^ lower.twos;
  const Vector twos = uneven ^ carry;
  const Vector fours = Isa::select(uneven, carry, upper.twos);
  const auto add = [&](const RowSum<Vector>& outer) LANELIFE_INLINE_LAMBDA {
    const Vector to_twos = ones & outer.ones;
    const Vector odd_twos = twos ^ outer.twos;
    const Vector to_fours = Isa::select(odd_twos, to_twos, twos);
    return Vectors<Isa, 4>{
        {ones ^ outer.ones, odd_twos ^ to_twos, fours ^ to_fours, fours & to_fours}};
  };
  return {add(above), add(below)};
}

/// Any Life-like rule: a polynomial in the four bits of the sum of all nine cells, whose
/// coefficients are functions of the middle one. The sum is at most 9, so there are ten.
template <class Isa, class Sums>
class LifeLike : public Sums {
 public:
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;
  static constexpr bool is_unrollable = Isa::registers >= 32;

  LANELIFE_INLINE explicit LifeLike(const Program& program) : polynomial_(program) {}

  LANELIFE_INLINE Two<Vector> next(const Row& above, const Row& upper, const Row& lower,
                                   const Row& below) {
    polynomial_.define(2, {upper.cell, lower.cell});
    Two<Vectors<Isa, 4>> sum = sums_of_nine<Isa>(above, upper, lower, below);
    return polynomial_.add_product(polynomial_.template evaluate<3>(sum, 0), sum, 3,
                                   polynomial_.template evaluate<1>(sum, 8));
  }

 private:
  Polynomial<Isa> polynomial_;
};

/// A Life-like rule for each bit of a vector, which in a group is for each board. It is LifeLike's
/// polynomial, with a vector for each coefficient. A sum of 0 has a dead cell and a sum of 9 a live
/// one, which saves two terms.
template <class Isa, class Sums>
class RuleForEachBit : public Sums {
 public:
  using Vector = typename Isa::Vector;
  using Row = RowSum<Vector>;
  static constexpr bool is_unrollable = false;

  LANELIFE_INLINE explicit RuleForEachBit(const Program& program) {
    const auto birth = [&](int count) LANELIFE_INLINE_LAMBDA {
      return Isa::load(program.rule_masks->birth[count]);
    };
    const auto survival = [&](int count) LANELIFE_INLINE_LAMBDA {
      return Isa::load(program.rule_masks->survival[count]);
    };
    LANELIFE_UNROLL
    for (int sum = 0; sum < 9; ++sum) {
      if_dead_.at[sum] = birth(sum);
      if_alive_.at[sum] = sum == 0 ? Isa::broadcast(0) : birth(sum) ^ survival(sum - 1);
    }
    // From the values at each sum to the coefficients.
    LANELIFE_UNROLL
    for (int bit = 0; bit < 4; ++bit) {
      LANELIFE_UNROLL
      for (int sum = 1; sum < 9; ++sum) {
        if ((sum >> bit & 1) == 0) continue;
        if_dead_.at[sum] = if_dead_.at[sum] ^ if_dead_.at[sum - (1 << bit)];
        if_alive_.at[sum] = if_alive_.at[sum] ^ if_alive_.at[sum - (1 << bit)];
      }
    }
    if_alive_.at[9] = survival(8) ^ survival(0) ^ if_dead_.at[8] ^ if_alive_.at[8];
  }

  LANELIFE_INLINE Two<Vector> next(const Row& above, const Row& upper, const Row& lower,
                                   const Row& below) const {
    const Two<Vectors<Isa, 4>> sums = sums_of_nine<Isa>(above, upper, lower, below);
    return {evaluate(sums.first, upper.cell), evaluate(sums.second, lower.cell)};
  }

 private:
  LANELIFE_INLINE static Vector add_product(Vector sum, Vector a, Vector b) {
    if constexpr (requires { Isa::template ternary<0>(a, a, a); }) {
      return Isa::template ternary<0x6A>(b, a, sum);
    } else {
      return sum ^ (a & b);
    }
  }

  /// The polynomial in the cell and the lowest `count` bits of the sum, from coefficient `first`.
  template <int count, int first>
  [[nodiscard]] LANELIFE_INLINE Vector terms(const Vectors<Isa, 4>& sum, Vector cell) const {
    if constexpr (count > 0) {
      return add_product(terms<count - 1, first>(sum, cell), sum.at[count - 1],
                         terms<count - 1, first + (1 << (count - 1))>(sum, cell));
    } else if constexpr (first == 0) {
      return if_dead_.at[0];
    } else if constexpr (first == 8) {
      return add_product(if_dead_.at[8], cell,
                         add_product(if_alive_.at[8], sum.at[0], if_alive_.at[9]));
    } else {
      return add_product(if_dead_.at[first], cell, if_alive_.at[first]);
    }
  }

  [[nodiscard]] LANELIFE_INLINE Vector evaluate(const Vectors<Isa, 4>& sum, Vector cell) const {
    return add_product(terms<3, 0>(sum, cell), sum.at[3], terms<0, 8>(sum, cell));
  }

  Vectors<Isa, 9> if_dead_;
  Vectors<Isa, 10> if_alive_;  ///< What a live cell adds to those.
};

/// For circuits that count nothing, and need each cell of a row.
template <class Isa>
struct PlainRows {
  using Vector = typename Isa::Vector;
  struct Row {
    Vector west;
    Vector cell;
    Vector east;
  };
  static constexpr bool is_unrollable = false;

  LANELIFE_INLINE static Row row(Vector west, Vector cell, Vector east) {
    return {west, cell, east};
  }
};

/// Any rule: a polynomial in seven of the cells, whose coefficients are functions of west and east.
template <class Isa>
class AnyRule : public PlainRows<Isa> {
 public:
  using Vector = typename Isa::Vector;
  using Row = typename PlainRows<Isa>::Row;

  LANELIFE_INLINE explicit AnyRule(const Program& program) : polynomial_(program) {}

  LANELIFE_INLINE Two<Vector> next(const Row& above, const Row& upper, const Row& lower,
                                   const Row& below) {
    LANELIFE_UNROLL
    for (int number = 2; number < 16; number += 2) {
      polynomial_.define(number, {function(number, upper), function(number, lower)});
    }
    Two<Vectors<Isa, 5>> cells{variables(above, upper, lower), variables(upper, lower, below)};
    Two<Vectors<Isa, 4>> corners{products(above, lower), products(upper, below)};
    // A loop, since all 128 coefficients in a line take too long to compile.
    Two<Vector> sum{Isa::broadcast(0), Isa::broadcast(0)};
#pragma GCC unroll 1
    for (int quarter = 0; quarter < 4; ++quarter) {
      if (polynomial_.is_zero(32 * quarter, 32)) continue;
      sum = polynomial_.add_product(sum, corners, quarter,
                                    polynomial_.template evaluate<5>(cells, 32 * quarter));
    }
    return sum;
  }

 private:
  /// Bits 1 to 3 of a function's number are its coefficients of west, of east, and of both.
  LANELIFE_INLINE static Vector function(int number, const Row& row) {
    Vector sum = Isa::broadcast(0);
    if ((number & 2) != 0) sum = sum ^ row.west;
    if ((number & 4) != 0) sum = sum ^ row.east;
    if ((number & 8) != 0) sum = sum ^ (row.west & row.east);
    return sum;
  }

  /// The corners come last, so that a rule which ignores them has whole branches of zeros.
  LANELIFE_INLINE static Vectors<Isa, 5> variables(const Row& north, const Row& middle,
                                                   const Row& south) {
    return {{north.cell, middle.cell, south.cell, north.west, south.east}};
  }
  LANELIFE_INLINE static Vectors<Isa, 4> products(const Row& north, const Row& south) {
    return {{Isa::broadcast(~Word{0}), north.east, south.west, north.east & south.west}};
  }

  Polynomial<Isa> polynomial_;
};

}  // namespace lanelife::kernel
