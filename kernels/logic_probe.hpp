// A loop that does nothing but logic, as fast as a core can: its rate gives the gate limit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::kernel {

/// Emits nothing, but makes the compiler hold the value in a register and forget what it is, so
/// that gates are neither merged nor dropped.
template <class Isa>
LANELIFE_INLINE void conceal(typename Isa::Vector& value) {
  if constexpr (Isa::lanes == 1) {
    asm volatile("" : "+r"(value));
  } else {
#if defined(SIMDE_VERSION)
    asm volatile("" : "+m"(value));  // An emulated vector fits no register.
#elif defined(__aarch64__)
    asm volatile("" : "+w"(value.data));
#elif defined(__x86_64__)
    asm volatile("" : "+x"(value.data));
#else
    asm volatile("" : "+r"(value.data));
#endif
  }
}

/// Returns how many operations it did: `at_least`, rounded up to whole turns of its loop.
template <class Isa>
std::uint64_t probe_logic(std::uint64_t at_least) {
  using Vector = typename Isa::Vector;
  // Four pipes with a latency of two need eight independent chains, and slack to schedule them.
  // Twelve, and the operand that they share, still fit in x86's sixteen registers.
  constexpr std::size_t chains = 12;
  constexpr std::uint64_t per_turn = 8 * chains;

  Vector operand = Isa::broadcast(0x9E3779B97F4A7C15);
  conceal<Isa>(operand);
  const auto gate = [&](Vector& value) LANELIFE_INLINE_LAMBDA {
    if constexpr (requires { Isa::template ternary<0>(value, value, value); }) {
      value = Isa::template ternary<0x96>(value, operand, operand);
    } else {
      value = value ^ operand;
    }
    conceal<Isa>(value);
  };
  const auto run = [&](auto... chain) LANELIFE_INLINE_LAMBDA {
    (conceal<Isa>(chain), ...);
    std::uint64_t done = 0;
    for (; done < at_least; done += per_turn) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < per_turn / chains; ++i) (gate(chain), ...);
    }
    return done;
  };
  return [&]<std::size_t... chain>(std::index_sequence<chain...>) LANELIFE_INLINE_LAMBDA {
    return run(Isa::broadcast(chain)...);
  }
  (std::make_index_sequence<chains>());
}

}  // namespace lanelife::kernel
