// What this machine, or the container around this process, has.
#pragma once

#include <cstdint>

namespace lanelife::system {

/// The bytes that this process could take, by the tightest of its limits.
std::uint64_t usable_memory();

std::int64_t process_id();

/// The cores that this process may use, at least 1.
int usable_cores();

/// Stands in for a size that is not known.
inline constexpr std::int64_t common_l2_cache_bytes = 512 << 10;
/// The bytes in a core's L2 cache.
std::int64_t l2_cache_bytes();

inline bool is_amd() {
#ifdef __x86_64__
  __builtin_cpu_init();
  return __builtin_cpu_is("amd") != 0;
#else
  return false;
#endif
}

}  // namespace lanelife::system
