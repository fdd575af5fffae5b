#include "kernels/isa/simd.hpp"
#include "kernels/make_kernel.hpp"

namespace lanelife::kernel {
namespace {

// The runtime maps these vectors to the host's registers, of which x86-64 has sixteen. WebAssembly
// has a bit select, but there it costs three instructions.
struct Simd128 : Simd<xsimd::wasm, 16> {};

}  // namespace

constinit const Kernel simd128 = make_kernel<Simd128, TwoInputLife>();

}  // namespace lanelife::kernel
