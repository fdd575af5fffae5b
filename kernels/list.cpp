#include "kernels/list.hpp"

#include <array>
#include <cstdlib>

// The compiler's test asks the operating system too, through XGETBV, whether it saves the wide
// registers. xsimd 8's does not.
#if defined(__x86_64__)
#define ON_X86(feature, name) \
  (__builtin_cpu_init(), __builtin_cpu_supports(feature) ? &(name) : nullptr)
#else
#define ON_X86(feature, name) nullptr
#endif

#if defined(__aarch64__)
#define ON_ARM(name) (&(name))
#else
#define ON_ARM(name) nullptr
#endif

namespace lanelife::kernel {

std::span<const Listed> list() {
  static const auto all = std::to_array<Listed>({
      {"avx512", "512-bit vectors, three-input gates (AVX-512BW)", ON_X86("avx512bw", avx512)},
      {"avx2", "256-bit vectors (AVX2)", ON_X86("avx2", avx2)},
      {"sse2", "128-bit vectors (any x86-64)", ON_X86("sse2", sse2)},
      {"neon", "128-bit vectors, bit select (any AArch64)", ON_ARM(neon)},
      {"portable", "64-bit words (any CPU)", &portable},
  });
  return all;
}

std::string_view name_in_environment() {
  const char* const name = std::getenv("LANELIFE_KERNEL");
  return name != nullptr ? name : "";
}

const Kernel& preferred() {
  const std::string_view wanted = name_in_environment();
  const Kernel* chosen = nullptr;
  for (const Listed& one : list()) {
    if (one.kernel != nullptr && (chosen == nullptr || one.name == wanted)) chosen = one.kernel;
  }
  return chosen != nullptr ? *chosen : portable;
}

}  // namespace lanelife::kernel
