#pragma once

// g++ 12 wrongly warns inside its own AVX-512 shifts, even through a system header.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

#include "kernels/circuit.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::kernel {

/// The primitives that xsimd gives for any architecture. A vector also has & | ^ << and >>.
template <class Architecture>
struct Simd {
  using Vector = xsimd::batch<Word, Architecture>;
  static constexpr std::ptrdiff_t lanes = Vector::size;

  LANELIFE_INLINE static Vector load(const Word* from) { return Vector::load_unaligned(from); }
  LANELIFE_INLINE static void store(Word* to, Vector value) { value.store_unaligned(to); }

  // Not xsimd::bitwise_andnot, which swapped its operands on x86 between versions.
  LANELIFE_INLINE static Vector and_not(Vector a, Vector b) { return a & ~b; }
};

}  // namespace lanelife::kernel
