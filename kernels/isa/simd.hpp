#pragma once

// g++ 12 wrongly warns inside its own AVX-512 shifts, even through a system header.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"

// For a primitive that calls xsimd. g++ reduces such a function to its one instruction once,
// whereas it would do so again at every use of a LANELIFE_INLINE one. That saves a third of the
// compile time.
#define LANELIFE_FLATTEN [[gnu::flatten]]

namespace lanelife::kernel {

/// An xsimd batch, held between operations as a plain vector of words. g++ 12 leaves a struct of
/// batches on the stack when its intrinsics see one as signed and another as unsigned.
template <class Architecture>
struct Words {
  using Batch = xsimd::batch<Word, Architecture>;
  using Register = typename Batch::register_type;
  // NOLINTNEXTLINE(modernize-use-using): g++ drops the attribute from an alias.
  typedef Word Plain __attribute__((vector_size(sizeof(Register))));

  Plain data;

  Words() = default;
  LANELIFE_INLINE Words(Register bits) : data(reinterpret_cast<Plain>(bits)) {}
  LANELIFE_INLINE Words(Batch batch) : Words(batch.data) {}
  LANELIFE_INLINE operator Register() const { return reinterpret_cast<Register>(data); }
  [[nodiscard]] LANELIFE_INLINE Batch batch() const { return reinterpret_cast<Register>(data); }

  LANELIFE_FLATTEN friend Words operator&(Words a, Words b) { return a.batch() & b.batch(); }
  LANELIFE_FLATTEN friend Words operator|(Words a, Words b) { return a.batch() | b.batch(); }
  LANELIFE_FLATTEN friend Words operator^(Words a, Words b) { return a.batch() ^ b.batch(); }
  LANELIFE_FLATTEN friend Words operator~(Words a) { return ~a.batch(); }
  LANELIFE_INLINE friend Words operator+(Words a, Words b) {
    return reinterpret_cast<Register>(a.data + b.data);
  }
  // Not xsimd 8's shifts, which on NEON make a call that tries each count in turn.
  LANELIFE_INLINE friend Words operator<<(Words a, int bits) {
    return reinterpret_cast<Register>(a.data << bits);
  }
  LANELIFE_INLINE friend Words operator>>(Words a, int bits) {
    return reinterpret_cast<Register>(a.data >> bits);
  }
  LANELIFE_INLINE friend Words operator<<(Words a, Words bits) {
    return reinterpret_cast<Register>(a.data << bits.data);
  }
  LANELIFE_INLINE friend Words operator>>(Words a, Words bits) {
    return reinterpret_cast<Register>(a.data >> bits.data);
  }
};

/// The primitives that xsimd gives for any architecture.
template <class Architecture, int register_count>
struct Simd {
  using Vector = Words<Architecture>;
  using Batch = typename Vector::Batch;
  static constexpr std::ptrdiff_t lanes = Batch::size;
  static constexpr int registers = register_count;

  LANELIFE_FLATTEN static Vector load(const Word* from) { return Batch::load_unaligned(from); }
  /// A load that one gate uses, and may take as its operand.
  LANELIFE_INLINE static Vector load_once(const Word* from) { return load(from); }
  LANELIFE_FLATTEN static void store(Word* to, Vector value) { value.batch().store_unaligned(to); }
  LANELIFE_FLATTEN static Vector broadcast(Word word) { return Batch(word); }

  /// These two touch only the words whose bit of `chosen` is set. They are unrolled so that they do
  /// not become AVX2's masked moves, which are slow on AMD, and under QEMU touch every word.
  LANELIFE_INLINE static Vector load_lanes(const Word* from, unsigned chosen, Vector others) {
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) {
      if ((chosen >> i & 1) != 0) others.data[i] = from[i];
    }
    return others;
  }
  LANELIFE_INLINE static void store_lanes(Word* to, unsigned chosen, Vector value) {
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) {
      if ((chosen >> i & 1) != 0) to[i] = value.data[i];
    }
  }

  /// `a << 1`, which more of a core's pipes can do as an addition.
  LANELIFE_INLINE static Vector twice(Vector a) { return a + a; }
  template <int bits>
  LANELIFE_INLINE static Vector rotate_left(Vector a) {
    return a << bits | a >> (64 - bits);
  }

  /// Lane i of the result is lane `from[i]` of `a` followed by `b`. xsimd 8 has no such shuffle.
  template <int... from>
  LANELIFE_INLINE static Vector shuffle(Vector a, Vector b) {
    return reinterpret_cast<typename Vector::Register>(LANELIFE_SHUFFLE(a.data, b.data, from...));
  }

  /// Whether any bit is set.
  LANELIFE_INLINE static bool any(Vector value) {
    Word all = 0;
    for (int lane = 0; lane < lanes; ++lane) all |= value.data[lane];
    return all != 0;
  }

  // Not xsimd::bitwise_andnot, which swapped its operands on x86 between versions.
  LANELIFE_INLINE static Vector and_not(Vector a, Vector b) { return a & ~b; }
  LANELIFE_INLINE static Vector select(Vector mask, Vector if_set, Vector if_clear) {
    return if_clear ^ ((if_set ^ if_clear) & mask);
  }
};

}  // namespace lanelife::kernel
