#include "system/linux/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#include <algorithm>
#include <fstream>
#include <string>
#include <thread>
#include <utility>

#include "system/machine.hpp"

namespace lanelife::system {
namespace {

namespace fs = std::filesystem;
using Limit = std::optional<std::uint64_t>;

/// A positive number from a control file. "max" and -1 mean no limit.
Limit read_limit(const fs::path& path, int field = 0) {
  std::ifstream file(path);
  std::int64_t value = 0;
  for (int i = 0; i <= field; ++i) file >> value;
  return file && value > 0 ? Limit(value) : std::nullopt;
}

Limit cores_in_quota(Limit quota, Limit period) {
  return quota && period ? Limit((*quota + *period - 1) / *period) : std::nullopt;
}

void tighten(Limit& limit, Limit other) {
  if (other) limit = std::min(*other, limit.value_or(UINT64_MAX));
}

void tighten(GroupLimits& limits, const fs::path& group) {
  tighten(limits.memory, read_limit(group / "memory.max"));
  tighten(limits.memory, read_limit(group / "memory.high"));
  tighten(limits.memory, read_limit(group / "memory.limit_in_bytes"));
  tighten(limits.cores,
          cores_in_quota(read_limit(group / "cpu.max"), read_limit(group / "cpu.max", 1)));
  tighten(limits.cores, cores_in_quota(read_limit(group / "cpu.cfs_quota_us"),
                                       read_limit(group / "cpu.cfs_period_us")));
}

const GroupLimits& own_group_limits() {
  static const GroupLimits limits = group_limits();
  return limits;
}

}  // namespace

GroupLimits group_limits(const fs::path& root) {
  GroupLimits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is "id:controllers:/path", and version 2 names no controllers.
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    fs::path group = root / "sys/fs/cgroup" / controllers;
    tighten(limits, group);
    for (const fs::path& part : fs::path(path).relative_path()) tighten(limits, group /= part);
  }
  return limits;
}

std::uint64_t usable_memory() {
  const auto page = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  Limit bytes = own_group_limits().memory;
  tighten(bytes, static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page);
  // These limits count what the process has mapped already, which statm gives in pages.
  for (const auto& [resource, field] : {std::pair{RLIMIT_AS, 0}, {RLIMIT_DATA, 5}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::uint64_t mapped = read_limit("/proc/self/statm", field).value_or(0) * page;
    // The answer is kept for good, and much of a large mapping may be freed later.
    tighten(bytes, limit.rlim_cur - std::min<std::uint64_t>(mapped, limit.rlim_cur / 4));
  }
  return bytes.value_or(UINT64_MAX);
}

std::int64_t process_id() { return getpid(); }

int usable_cores() {
  Limit cores = own_group_limits().cores;
  tighten(cores, std::max(1U, std::thread::hardware_concurrency()));
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    tighten(cores, CPU_COUNT(&allowed));
  }
  return static_cast<int>(cores.value_or(1));
}

std::optional<std::int64_t> listed_l2_cache_bytes(const fs::path& root) {
  for (int index = 0;; ++index) {
    const fs::path cache =
        root / "sys/devices/system/cpu/cpu0/cache" / ("index" + std::to_string(index));
    std::string type;
    if (!(std::ifstream(cache / "type") >> type)) return std::nullopt;
    const Limit kibibytes = read_limit(cache / "size");  // Such as "32K".
    if (type != "Instruction" && kibibytes && read_limit(cache / "level") == 2U) {
      return static_cast<std::int64_t>(*kibibytes) << 10;
    }
  }
}

std::int64_t l2_cache_bytes() {
#ifdef _SC_LEVEL2_CACHE_SIZE
  if (const long bytes = sysconf(_SC_LEVEL2_CACHE_SIZE); bytes > 0) return bytes;
#endif
  return listed_l2_cache_bytes().value_or(common_l2_cache_bytes);
}

}  // namespace lanelife::system
