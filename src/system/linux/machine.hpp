// What Linux says of the machine in its files. Tests give another `root`.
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

/// The C library often does not know this on Arm.
std::optional<std::int64_t> listed_l2_cache_bytes(const std::filesystem::path& root = "/");

}  // namespace lanelife::system
