#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::kernel {

/// In each square of `2 * apart` vectors by `2 * apart` fields, swaps the two off-diagonal
/// quarters.
template <class Isa, int field_bits, int apart>
LANELIFE_INLINE void swap_quarters(Vectors<Isa, 8>& words) {
  constexpr int shift = field_bits * apart;
  const auto low_halves = Isa::broadcast(~Word{0} / ((Word{1} << shift) + 1));
  LANELIFE_UNROLL
  for (int i = 0; i < 8; ++i) {
    if ((i & apart) != 0) continue;
    const auto first = words.at[i];
    const auto second = words.at[i + apart];
    words.at[i] = Isa::select(low_halves, first, second << shift);
    words.at[i + apart] = Isa::select(low_halves, first >> shift, second);
  }
}

/// Transposes squares of 8 by 8 fields. Bytes and then bits make a transposition of 64 by 64.
template <class Isa, int field_bits>
LANELIFE_INLINE void transpose(Vectors<Isa, 8>& words) {
  swap_quarters<Isa, field_bits, 4>(words);
  swap_quarters<Isa, field_bits, 2>(words);
  swap_quarters<Isa, field_bits, 1>(words);
}

}  // namespace lanelife::kernel
