#include "kernels/list.hpp"

#include <array>
#include <cstdlib>

#include "kernels/built.hpp"  // kernels/CMakeLists.txt writes it.

// The compiler's test asks the operating system too, through XGETBV, whether it saves the wide
// registers. xsimd 8's does not.
#define LANELIFE_CPU_HAS(feature) (__builtin_cpu_init(), __builtin_cpu_supports(feature))

namespace lanelife::kernel {

std::span<const Listed> list() {
  static const auto all = std::to_array<Listed>({LANELIFE_KERNEL_ENTRIES});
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
