// One generation in place, in the public layout, for rows of at least a vector.
//
// Both sweeps sum each row once. One goes down columns and keeps the sums in registers, which pays
// where there are 32 of them. The other goes along the rows and keeps the sums in the cache.
//
// A row's last vector ends with its last word, so it may overlap the one before.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/layouts/row_columns.hpp"
#include "kernels/layouts/row_pairs.hpp"

namespace lanelife::kernel {

template <class Isa, class Circuit>
void sweep_long_rows(const Program& program, const RowShape& shape, const LongRows& job) {
  auto circuit = make_circuit<Circuit>(program);
  // A single column sets nothing aside, and needs no blocks.
  if (shape.words == Isa::lanes) return sweep_column<Isa, Circuit, 1>(circuit, shape, job, 0);
  if constexpr (Circuit::is_unrollable) {
    if (shape.words <= 2 * Isa::lanes) return sweep_column<Isa, Circuit, 2>(circuit, shape, job, 0);
  }
  if constexpr (Isa::registers >= 32) {
    sweep_columns<Isa>(circuit, shape, job);
  } else {
    sweep_row_pairs<Isa>(circuit, shape, job);
  }
}

}  // namespace lanelife::kernel
