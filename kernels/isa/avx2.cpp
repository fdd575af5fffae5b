#include "kernels/isa/simd.hpp"
#include "kernels/make_kernel.hpp"

namespace lanelife::kernel {
namespace {

struct Avx2 : Simd<xsimd::avx2, 16> {
  LANELIFE_INLINE static bool any(Vector value) { return _mm256_testz_si256(value, value) == 0; }

  /// The count of set bits in each byte, by looking up its halves.
  LANELIFE_INLINE static Vector count_in_bytes(Vector bits) {
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const Vector half = broadcast(0x0F0F'0F0F'0F0F'0F0F);
    return Vector(_mm256_shuffle_epi8(counts, bits & half)) +
           Vector(_mm256_shuffle_epi8(counts, bits >> 4 & half));
  }
  /// In each lane.
  LANELIFE_INLINE static Vector sum_of_bytes(Vector bytes) {
    return _mm256_sad_epu8(bytes, _mm256_setzero_si256());
  }

  /// Lane i of the result is lane `from[i]` of `a`. The instruction moves halves of lanes.
  LANELIFE_INLINE static Vector permute(Vector a, Vector from) {
    return _mm256_permutevar8x32_epi32(a, from << 1 | from << 33 | broadcast(Word{1} << 32));
  }

  LANELIFE_INLINE static Word nonzero_of_64(const std::uint8_t* bytes) {
    const auto zeros = [&](int half) LANELIFE_INLINE_LAMBDA {
      const __m256i cells = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes) + half);
      return Word{static_cast<unsigned>(
          _mm256_movemask_epi8(_mm256_cmpeq_epi8(cells, _mm256_setzero_si256())))};
    };
    return ~(zeros(0) | zeros(1) << 32);
  }

  /// Each byte takes the byte of the word that has its bit, and keeps that bit alone.
  LANELIFE_INLINE static void store_bits_as_bytes(Word word, std::uint8_t* bytes) {
    constexpr long long each = 0x0101'0101'0101'0101;
    for (long long first = 0; first < 8; first += 4) {
      const __m256i sources = _mm256_setr_epi64x(first * each, (first + 1) * each,
                                                 (first + 2) * each, (first + 3) * each);
      const Vector own_bits =
          Vector(_mm256_shuffle_epi8(broadcast(word), sources)) & broadcast(0x8040'2010'0804'0201);
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(bytes + 8 * first),
                          _mm256_min_epu8(own_bits, _mm256_set1_epi8(1)));
    }
  }
};

}  // namespace

constinit const Kernel avx2 = make_kernel<Avx2, TwoInputLife>();

}  // namespace lanelife::kernel
