#include "system/machine.hpp"

#include <unistd.h>

#include "system/macos/sysctl.hpp"

namespace lanelife::system {

std::uint64_t usable_memory() { return sysctl_number("hw.memsize").value_or(INT64_MAX); }

std::int64_t process_id() { return getpid(); }

int usable_cores() { return static_cast<int>(sysctl_number("hw.activecpu").value_or(1)); }

// On Apple's own chips, a cluster of the fast cores shares one.
std::int64_t l2_cache_bytes() {
  if (const auto shared = sysctl_number("hw.perflevel0.l2cachesize"))
    return *shared / sysctl_number("hw.perflevel0.cpusperl2").value_or(1);
  return sysctl_number("hw.l2cachesize").value_or(common_l2_cache_bytes);
}

}  // namespace lanelife::system
