#include "kernels/isa/simd.hpp"
#include "kernels/make_kernel.hpp"

namespace lanelife::kernel {
namespace {

struct Sse2 : Simd<xsimd::sse2, 16> {};

}  // namespace

constinit const Kernel sse2 = make_kernel<Sse2, TwoInputLife>();

}  // namespace lanelife::kernel
