#include "kernels/make_kernel.hpp"
#include "kernels/simd.hpp"

namespace lanelife::kernel {
namespace {

struct Avx2 : Simd<xsimd::avx2, 16> {};

}  // namespace

constinit const Kernel avx2 = make_kernel<Avx2, TwoInputLife>();

}  // namespace lanelife::kernel
