// One generation in place, in the public layout, for rows of at least a vector.
//
// Both sweeps make a circuit's Row once for each vector. row_columns.hpp goes down columns and
// keeps the Rows in registers. row_pairs.hpp goes along the rows and keeps them in the cache. Rows
// that are only one column wide always go down it.
//
// A row's last vector ends with its last word, so it may overlap the one before.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/layouts/row_columns.hpp"
#include "kernels/layouts/row_pairs.hpp"

namespace lanelife::kernel {

/// Columns spill with 16 registers, which is what all but AVX-512 and NEON have.
template <class Isa>
constexpr bool uses_row_pairs = Isa::registers < 32;

template <class Isa, class Circuit>
void sweep_long_rows(const Program& program, const RowShape& shape, const LongRows& job) {
  auto circuit = make_circuit<Circuit>(program);
  // A single column sets nothing aside, and needs no blocks.
  if (shape.words == Isa::lanes) return sweep_column<Isa, Circuit, 1>(circuit, shape, job, 0);
  if constexpr (Circuit::is_unrollable) {
    if (shape.words <= 2 * Isa::lanes) return sweep_column<Isa, Circuit, 2>(circuit, shape, job, 0);
  }
  if constexpr (uses_row_pairs<Isa>) {
    sweep_row_pairs<Isa>(circuit, shape, job);
  } else {
    sweep_columns<Isa>(circuit, shape, job);
  }
}

}  // namespace lanelife::kernel
