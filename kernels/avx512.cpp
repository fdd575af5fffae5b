#include "kernels/make_kernel.hpp"
#include "kernels/simd.hpp"

namespace lanelife::kernel {
namespace {

struct Avx512 : Simd<xsimd::avx512f> {
  // Explicit, because compilers do not find the best three-input gates.
  template <int table>
  LANELIFE_INLINE static Vector ternary(Vector a, Vector b, Vector c) {
    return _mm512_ternarylogic_epi64(a, b, c, table);
  }
};

}  // namespace

constinit const Kernel avx512 = make_kernel<Avx512, ThreeInputLife>();

}  // namespace lanelife::kernel
