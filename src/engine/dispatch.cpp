#include "engine/dispatch.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include <lanelife/error.hpp>

// The compiler's test asks the operating system too, through XGETBV, whether it saves the wide
// registers. xsimd 8's does not.
#if defined(__x86_64__)
#define ON_X86(feature, name) \
  (__builtin_cpu_init(), __builtin_cpu_supports(feature) ? &kernel::name : nullptr)
#else
#define ON_X86(feature, name) nullptr
#endif

#if defined(__aarch64__)
#define ON_ARM(name) (&kernel::name)
#else
#define ON_ARM(name) nullptr
#endif

namespace lanelife {
namespace engine {
namespace {

/// The fastest first.
const auto& kernel_list() {
  static const auto list = std::to_array<KernelEntry>({
      {"avx512", "512-bit vectors, three-input gates (AVX-512BW)", ON_X86("avx512bw", avx512)},
      {"avx2", "256-bit vectors (AVX2)", ON_X86("avx2", avx2)},
      {"sse2", "128-bit vectors (any x86-64)", ON_X86("sse2", sse2)},
      {"neon", "128-bit vectors, bit select (any AArch64)", ON_ARM(neon)},
      {"portable", "64-bit words (any CPU)", &kernel::portable},
      {"scalar", "counts eight neighbours", nullptr, reference::step_scalar},
      {"rotate", "sums nine rotated grids", nullptr, reference::step_rotate},
      {"table", "looks up 512 neighbourhoods", nullptr, reference::step_table},
  });
  return list;
}

const KernelEntry& find_kernel(std::string_view name, std::string_view source) {
  const auto* entry = std::ranges::find(kernel_list(), name, &KernelEntry::name);
  const bool known = entry != kernel_list().end();
  if (known && entry->supported()) return *entry;

  std::string message = "kernel '" + std::string(name) + "'" + std::string(source);
  message += known ? " cannot run on this CPU and operating system" : " is unknown";
  const char* separator = "; choose from ";
  for (const KernelEntry& other : kernel_list()) {
    if (other.supported()) message.append(std::exchange(separator, ", ")).append(other.name);
  }
  throw Error(known ? ErrorCode::unsupported : ErrorCode::invalid_argument, message);
}

}  // namespace

const KernelEntry& choose_kernel(std::string_view name) {
  if (!name.empty()) return find_kernel(name, "");
  const char* wanted = std::getenv("LANELIFE_KERNEL");
  if (wanted != nullptr && *wanted != '\0') return find_kernel(wanted, " in LANELIFE_KERNEL");
  return *std::ranges::find_if(kernel_list(), &KernelEntry::supported);
}

}  // namespace engine

std::vector<KernelInfo> kernels() {
  std::vector<KernelInfo> infos;
  for (const engine::KernelEntry& entry : engine::kernel_list()) {
    infos.push_back({entry.name, entry.description, entry.supported(), entry.reference != nullptr});
  }
  return infos;
}

std::string_view default_kernel() { return engine::choose_kernel("").name; }

}  // namespace lanelife
