#include "kernels/isa/simd.hpp"
#include "kernels/make_kernel.hpp"

namespace lanelife::kernel {
namespace {

struct Avx512 : Simd<xsimd::avx512f, 32> {
  // Explicit, because compilers do not find the best three-input gates.
  template <int table>
  LANELIFE_INLINE static Vector ternary(Vector a, Vector b, Vector c) {
    return _mm512_ternarylogic_epi64(a, b, c, table);
  }
  LANELIFE_INLINE static Vector select(Vector mask, Vector if_set, Vector if_clear) {
    return ternary<0xE4>(if_set, if_clear, mask);
  }

  template <int bits>
  LANELIFE_INLINE static Vector rotate_left(Vector a) {
    return _mm512_rol_epi64(a, bits);
  }

  /// Lane i of the result is lane `from[i]` of `a`.
  LANELIFE_INLINE static Vector permute(Vector a, Vector from) {
    return _mm512_permutexvar_epi64(from, a);
  }

#ifndef SIMDE_VERSION
  LANELIFE_INLINE static Vector twice(Vector a) {
    asm("vpaddq %1, %1, %0" : "=v"(a.data) : "v"(a.data));  // Or g++ makes it a shift again.
    return a;
  }

  /// g++ 12 would take a permutation, which needs a register of indices and overwrites an operand.
  template <int first>
  LANELIFE_INLINE static Vector lanes_from(Vector a, Vector b) {
    return _mm512_alignr_epi64(b, a, first);
  }

  // SIMDe's touch the other words too.
  LANELIFE_INLINE static Vector load_lanes(const Word* from, unsigned chosen, Vector others) {
    return _mm512_mask_loadu_epi64(others, static_cast<__mmask8>(chosen), from);
  }
  LANELIFE_INLINE static void store_lanes(Word* to, unsigned chosen, Vector value) {
    _mm512_mask_storeu_epi64(to, static_cast<__mmask8>(chosen), value);
  }
#endif

  /// Replaces each byte, which is below 64, with that entry of `table`.
  LANELIFE_INLINE static Vector look_up_64(const std::uint8_t* table, Vector indices) {
    const __mmask64 odd_quarter = _mm512_test_epi8_mask(indices, _mm512_set1_epi8(16));
    const __mmask64 second_half = _mm512_test_epi8_mask(indices, _mm512_set1_epi8(32));
    const auto quarter = [&](int index) LANELIFE_INLINE_LAMBDA {
      return _mm512_broadcast_i32x4(
          _mm_loadu_si128(reinterpret_cast<const __m128i*>(table) + index));
    };
    const auto half = [&](int first) LANELIFE_INLINE_LAMBDA {
      return _mm512_mask_shuffle_epi8(_mm512_shuffle_epi8(quarter(first), indices), odd_quarter,
                                      quarter(first + 1), indices);
    };
    return _mm512_mask_blend_epi8(second_half, half(0), half(2));
  }

  LANELIFE_INLINE static bool any(Vector value) {
    return _mm512_test_epi32_mask(value, value) != 0;
  }

  /// The count of set bits in each byte, by looking up its halves.
  LANELIFE_INLINE static Vector count_in_bytes(Vector bits) {
    const __m512i counts = _mm512_set4_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100);
    const Vector half = broadcast(0x0F0F'0F0F'0F0F'0F0F);
    return Vector(_mm512_shuffle_epi8(counts, bits & half)) +
           Vector(_mm512_shuffle_epi8(counts, bits >> 4 & half));
  }
  /// In each lane.
  LANELIFE_INLINE static Vector sum_of_bytes(Vector bytes) {
    return _mm512_sad_epu8(bytes, _mm512_setzero_si512());
  }

  LANELIFE_INLINE static Word nonzero_of_64(const std::uint8_t* bytes) {
    const __m512i cells = _mm512_loadu_si512(bytes);
    return _mm512_test_epi8_mask(cells, cells);
  }
  LANELIFE_INLINE static void store_bits_as_bytes(Word word, std::uint8_t* bytes) {
    _mm512_storeu_si512(bytes, _mm512_maskz_mov_epi8(word, _mm512_set1_epi8(1)));
  }

  /// An xor that is not merged with its neighbours into a three-input gate.
  LANELIFE_INLINE static Vector plain_xor(Vector a, Vector b) {
    return in_register(_mm512_xor_epi64(a, b));
  }

  /// A load that is not repeated as an operand of every gate that uses it.
  LANELIFE_INLINE static Vector load(const Word* from) { return in_register(Simd::load(from)); }

  /// Hides from the compiler where a value came from.
  LANELIFE_INLINE static Vector in_register(__m512i bits) {
#ifndef SIMDE_VERSION
    asm("" : "+v"(bits));
#endif
    return bits;
  }
};

}  // namespace

constinit const Kernel avx512 = make_kernel<Avx512, ThreeInputLife, MixedLife>();

}  // namespace lanelife::kernel
