#include "tools/common/host.hpp"

#include <mach-o/dyld.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <thread>

#include "system/macos/sysctl.hpp"

namespace lanelife::cli {

std::string cpu_name() {
  std::array<char, 256> name{};
  std::size_t bytes = name.size() - 1;
  const bool is_known =
      sysctlbyname("machdep.cpu.brand_string", name.data(), &bytes, nullptr, 0) == 0;
  return is_known ? name.data() : "unknown";
}

// The level is the percentage that is free, or can be freed.
std::optional<std::uint64_t> free_memory() {
  const auto all = system::sysctl_number("hw.memsize");
  const auto level = system::sysctl_number("kern.memorystatus_level");
  return all && level ? std::optional<std::uint64_t>(*all / 100 * *level) : std::nullopt;
}

std::filesystem::path program_path() {
  std::array<char, 2 * PATH_MAX> path{};
  std::uint32_t bytes = path.size();
  _NSGetExecutablePath(path.data(), &bytes);
  return std::filesystem::canonical(path.data());
}

std::optional<std::uint64_t> ResidentMemory::now() { return std::nullopt; }
std::optional<std::uint64_t> ResidentMemory::peak() { return std::nullopt; }
bool ResidentMemory::forget_peak() { return false; }

// macOS has no signal for it, but an orphan gets another parent.
void end_with_parent() {
  std::thread([parent = getppid()] {
    while (getppid() == parent) sleep(1);
    _exit(EXIT_FAILURE);
  }).detach();
}

std::optional<std::chrono::nanoseconds> processor_time_of(int /*child*/) { return std::nullopt; }

}  // namespace lanelife::cli
