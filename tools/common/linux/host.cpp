#include "tools/common/host.hpp"

#include <malloc.h>
#include <sys/prctl.h>

#include <csignal>
#include <ctime>
#include <fstream>

namespace lanelife::cli {
namespace {

/// The value in the first line of the form "key : value".
std::optional<std::string> read_field(const char* path, std::string_view key) {
  std::ifstream file(path);
  for (std::string name, value; std::getline(file, name, ':') && std::getline(file, value);) {
    if (name.starts_with(key)) return value.erase(0, value.find_first_not_of(" \t"));
  }
  return std::nullopt;
}

std::optional<std::uint64_t> read_bytes(const char* path, std::string_view key) {
  const std::optional<std::string> kibibytes = read_field(path, key);
  return kibibytes ? std::optional<std::uint64_t>(std::stoull(*kibibytes) * 1024) : std::nullopt;
}

}  // namespace

std::string cpu_name() {
  const char* path = "/proc/cpuinfo";
  if (const auto name = read_field(path, "model name")) {
    // Virtual machines give many generations one name.
    const auto family = read_field(path, "cpu family");
    const auto model = read_field(path, "model\t");
    return family && model ? *name + " (family " + *family + ", model " + *model + ")" : *name;
  }
  const auto maker = read_field(path, "CPU implementer");
  const auto part = read_field(path, "CPU part");
  return maker && part ? "Arm implementer " + *maker + ", part " + *part : "unknown";
}

std::optional<std::uint64_t> free_memory() { return read_bytes("/proc/meminfo", "MemAvailable"); }

std::filesystem::path program_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::optional<std::uint64_t> ResidentMemory::now() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
  return read_bytes("/proc/self/status", "VmRSS");
}

std::optional<std::uint64_t> ResidentMemory::peak() {
  return read_bytes("/proc/self/status", "VmHWM");
}

bool ResidentMemory::forget_peak() {
  return static_cast<bool>(std::ofstream("/proc/self/clear_refs") << "5" << std::flush);
}

std::optional<std::chrono::nanoseconds> processor_time_of(int child) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(child, &clock) != 0 || clock_gettime(clock, &time) != 0)
    return std::nullopt;
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void end_with_parent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

}  // namespace lanelife::cli
