#include "system/machine.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "system/windows/api.hpp"

namespace lanelife::system {

std::uint64_t usable_memory() {
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  if (GlobalMemoryStatusEx(&memory) == 0) return UINT64_MAX;
  return std::min(memory.ullTotalPhys, memory.ullTotalVirtual);
}

std::int64_t process_id() { return GetCurrentProcessId(); }

int usable_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR present = 0;
  // A process that is not held to some of the cores may use those of every processor group.
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) != 0 && allowed != present)
    return std::popcount(allowed);
  return std::max(static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)), 1);
}

std::int64_t l2_cache_bytes() {
  DWORD bytes = 0;
  GetLogicalProcessorInformation(nullptr, &bytes);
  std::vector<SYSTEM_LOGICAL_PROCESSOR_INFORMATION> parts(bytes / sizeof parts[0]);
  if (GetLogicalProcessorInformation(parts.data(), &bytes) == 0) parts.clear();
  for (const SYSTEM_LOGICAL_PROCESSOR_INFORMATION& part : parts) {
    if (part.Relationship == RelationCache && part.Cache.Level == 2) return part.Cache.Size;
  }
  return common_l2_cache_bytes;
}

}  // namespace lanelife::system
