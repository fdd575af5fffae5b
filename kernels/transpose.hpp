#pragma once

#include <utility>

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

/// In each square of `2 * apart` vectors by `2 * apart` lanes, swaps the off-diagonal quarters, and
/// goes on to smaller squares. From half of the lanes down, that is a transposition.
template <class Isa, int apart = Isa::lanes / 2>
LANELIFE_INLINE void transpose_lanes(Vectors<Isa, Isa::lanes>& square) {
  if constexpr (apart > 0) {
    constexpr int lanes = Isa::lanes;
    const auto swap = [&]<int... lane>(int i, std::integer_sequence<int, lane...>)
        LANELIFE_INLINE_LAMBDA {
      auto a = square.at[i];
      auto b = square.at[i + apart];
      square.at[i] =
          Isa::template shuffle<((lane & apart) == 0 ? lane : lanes + lane - apart)...>(a, b);
      square.at[i + apart] =
          Isa::template shuffle<((lane & apart) == 0 ? lane + apart : lanes + lane)...>(a, b);
    };
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) {
      if ((i & apart) == 0) swap(i, std::make_integer_sequence<int, lanes>());
    }
    transpose_lanes<Isa, apart / 2>(square);
  }
}

}  // namespace lanelife::kernel
