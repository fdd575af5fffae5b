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

/// The cores that this process may use, at least 1.
int usable_cores();

}  // namespace lanelife::system
