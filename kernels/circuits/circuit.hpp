// What a sweep asks of a circuit:
//
//   Row                                the middle `cell` of three, and what else it keeps
//   row(west, cell, east)              makes one
//   next(above, upper, lower, below)   the next generation of `upper` and `lower`
//   is_unrollable                      whether it gains from two columns and unrolling; if so,
//   rows(west, left, right, east)      makes two side by side, which may share gates
//
// Circuits and sweeps are templates on an instruction set, a type in an unnamed namespace. That
// gives every instance private linkage.
#pragma once

#include "kernels/kernel.hpp"

// A sweep keeps its rows in registers only if the whole circuit is inlined into it.
#define LANELIFE_INLINE [[gnu::always_inline]] inline
#define LANELIFE_INLINE_LAMBDA __attribute__((always_inline))
#define LANELIFE_UNROLL _Pragma("GCC unroll 8")

namespace lanelife::kernel {

/// The base of circuits so small that two columns of them fit in the registers.
struct Unrollable {
  static constexpr bool is_unrollable = true;
};

/// A circuit for one rule has no use for the program.
template <class Circuit>
LANELIFE_INLINE Circuit make_circuit(const Program& program) {
  if constexpr (requires { Circuit(program); }) {
    return Circuit(program);
  } else {
    return {};
  }
}

/// Into the L2 cache. The address is worked out as a number, since it may lie in no array.
LANELIFE_INLINE void prefetch(const Word* at, std::ptrdiff_t ahead) {
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(at) + ahead * sizeof(Word);
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);  // NOLINT(*-no-int-to-ptr)
}

template <class Value>
struct Two {
  Value first;
  Value second;
};

/// Not a std::array, whose members would be shared with code for other instruction sets.
template <class Isa, int count>
struct Vectors {
  typename Isa::Vector at[count];  // NOLINT(modernize-avoid-c-arrays)
};

/// A cell, and the sum of it and its neighbours to the west and east.
template <class Vector>
struct RowSum {
  Vector ones;
  Vector twos;
  Vector cell;
};

// For the compiler's own vectors: the listed elements of `a` followed by `b`. Through a function,
// even an inlined one, GCC 12 makes SSE2's row sweep longer.
#if __has_builtin(__builtin_shufflevector)
#define LANELIFE_SHUFFLE __builtin_shufflevector
#else  // GCC 11.
#define LANELIFE_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, decltype(a){__VA_ARGS__})
#endif

}  // namespace lanelife::kernel
