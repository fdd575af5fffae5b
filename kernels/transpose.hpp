// Moving lanes and bits within and between vectors.
#pragma once

#include <utility>

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::kernel {

/// Lane i of the result is lane `from(i)` of `a` followed by `b`.
template <class Isa, class From>
LANELIFE_INLINE typename Isa::Vector pick_lanes(typename Isa::Vector a, typename Isa::Vector b,
                                                From /*from*/) {
  if constexpr (Isa::lanes == 1) {
    return From{}(0) == 0 ? a : b;
  } else {
    return [&]<int... lane>(std::integer_sequence<int, lane...>) LANELIFE_INLINE_LAMBDA {
      return Isa::template shuffle<From{}(lane)...>(a, b);
    }
    (std::make_integer_sequence<int, Isa::lanes>());
  }
}

/// The vector that starts `first` lanes into `a`, and runs on into `b`.
template <class Isa, int first>
LANELIFE_INLINE typename Isa::Vector lanes_from(typename Isa::Vector a, typename Isa::Vector b) {
  if constexpr (first % Isa::lanes != 0 && requires { Isa::template lanes_from<first>(a, b); }) {
    return Isa::template lanes_from<first>(a, b);
  } else {
    return pick_lanes<Isa>(a, b, [](int lane) { return first + lane; });
  }
}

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
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) {
      if ((i & apart) != 0) continue;
      auto a = square.at[i];
      auto b = square.at[i + apart];
      square.at[i] = pick_lanes<Isa>(
          a, b, [](int lane) { return (lane & apart) == 0 ? lane : lanes + lane - apart; });
      square.at[i + apart] = pick_lanes<Isa>(
          a, b, [](int lane) { return (lane & apart) == 0 ? lane + apart : lanes + lane; });
    }
    transpose_lanes<Isa, apart / 2>(square);
  }
}

}  // namespace lanelife::kernel
