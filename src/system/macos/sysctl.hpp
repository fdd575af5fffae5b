#pragma once

#include <sys/sysctl.h>

#include <cstdint>
#include <optional>

namespace lanelife::system {

/// A positive number that the kernel knows by this name. Macs are little-endian, so one of 32 bits
/// reads the same.
inline std::optional<std::int64_t> sysctl_number(const char* name) {
  std::int64_t value = 0;
  std::size_t bytes = sizeof value;
  const bool is_known = sysctlbyname(name, &value, &bytes, nullptr, 0) == 0 && value > 0;
  return is_known ? std::optional(value) : std::nullopt;
}

}  // namespace lanelife::system
