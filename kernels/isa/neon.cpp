#include "kernels/isa/simd.hpp"
#include "kernels/make_kernel.hpp"

namespace lanelife::kernel {
namespace {

// One instruction each, which g++ does not find from xsimd's operators.
struct Neon : Simd<xsimd::neon64, 32> {
  LANELIFE_INLINE static Vector and_not(Vector a, Vector b) { return vbicq_u64(a, b); }
  LANELIFE_INLINE static Vector or_not(Vector a, Vector b) { return vornq_u64(a, b); }
  LANELIFE_INLINE static Vector select(Vector mask, Vector if_set, Vector if_clear) {
    return vbslq_u64(mask, if_set, if_clear);
  }
  LANELIFE_INLINE static Vector count_in_bytes(Vector bits) {
    return vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(bits)));
  }
};

}  // namespace

constinit const Kernel neon = make_kernel<Neon, SelectLife>();

}  // namespace lanelife::kernel
