#include "tools/common/host.hpp"

#include <array>

#include "system/windows/api.hpp"

namespace lanelife::cli {

std::string cpu_name() {
  std::array<char, 256> name{};
  DWORD bytes = name.size();
  const LSTATUS status =
      RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                   "ProcessorNameString", RRF_RT_REG_SZ, nullptr, name.data(), &bytes);
  const std::string padded = status == ERROR_SUCCESS ? name.data() : "unknown";
  return padded.substr(0, padded.find_last_not_of(' ') + 1);
}

std::optional<std::uint64_t> free_memory() {
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  return GlobalMemoryStatusEx(&memory) != 0 ? std::optional(memory.ullAvailPhys) : std::nullopt;
}

std::filesystem::path program_path() {
  constexpr DWORD longest_path = 32768;
  std::wstring path(longest_path, L' ');
  path.resize(GetModuleFileNameW(nullptr, path.data(), longest_path));
  return path;
}

std::optional<std::uint64_t> ResidentMemory::now() { return std::nullopt; }
std::optional<std::uint64_t> ResidentMemory::peak() { return std::nullopt; }
bool ResidentMemory::forget_peak() { return false; }

}  // namespace lanelife::cli
