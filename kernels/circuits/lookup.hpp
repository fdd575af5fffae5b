// Any rule, for instruction sets that can look up every byte of a vector in a table.
//
// The six cells of the two middle rows are turned from bits of six vectors into bytes of eight.
// Each byte looks up the output's eight possible results, one for each state of its outer row.
// Turned back, those are eight vectors, and the outer row's three cells choose among them.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/circuits/programmed.hpp"
#include "kernels/kernel.hpp"
#include "kernels/transpose.hpp"

namespace lanelife::kernel {

template <class Isa>
class LookupRule : public PlainRows<Isa> {
 public:
  using Vector = typename Isa::Vector;
  using Row = typename PlainRows<Isa>::Row;

  LANELIFE_INLINE explicit LookupRule(const Program& program) : program_(program) {}

  [[nodiscard]] LANELIFE_INLINE Two<Vector> next(const Row& above, const Row& upper,
                                                 const Row& lower, const Row& below) const {
    const Vector zero = Isa::broadcast(0);
    Vectors<Isa, 8> indices{
        {lower.east, lower.cell, lower.west, upper.east, upper.cell, upper.west, zero, zero}};
    transpose<Isa, 1>(indices);

    const auto output = [&](const std::uint8_t* table, const Row& outer) LANELIFE_INLINE_LAMBDA {
      Vectors<Isa, 8> results;
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) results.at[i] = Isa::look_up_64(table, indices.at[i]);
      transpose<Isa, 1>(results);
      const auto choose = [&](Vector cell, int count) LANELIFE_INLINE_LAMBDA {
        LANELIFE_UNROLL
        for (int i = 0; i < count; ++i) {
          results.at[i] = Isa::select(cell, results.at[2 * i + 1], results.at[2 * i]);
        }
      };
      choose(outer.east, 4);
      choose(outer.cell, 2);
      choose(outer.west, 1);
      return results.at[0];
    };
    return {output(program_.upper_results, above), output(program_.lower_results, below)};
  }

 private:
  const Program& program_;
};

}  // namespace lanelife::kernel
