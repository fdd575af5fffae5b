// What this machine, or the container around this process, has.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace lanelife::system {

/// The tightest limits of the process's control group and its ancestors, in either version.
struct GroupLimits {
  std::optional<std::uint64_t> memory;
  std::optional<std::uint64_t> cores;
};

/// `root` holds proc/ and sys/.
GroupLimits group_limits(const std::filesystem::path& root = "/");

/// The bytes that this process could take, by the tightest of its limits.
std::uint64_t usable_memory();

std::int64_t process_id();

/// The cores that this process may use, at least 1.
int usable_cores();

/// The bytes in a core's L2 cache. A common size stands in for an unknown one.
std::int64_t l2_cache_bytes();
/// As Linux lists it under `root`. The C library often does not know it on Arm.
std::optional<std::int64_t> listed_l2_cache_bytes(const std::filesystem::path& root = "/");

bool is_amd();

}  // namespace lanelife::system
