#include "support/this_system.hpp"

#include <cstdlib>

#include "system/windows/api.hpp"

// It needs <windows.h> first.
#include <tlhelp32.h>

namespace lanelife::test {

void set_environment(const char* name, const std::string& value) { _putenv_s(name, value.c_str()); }

std::int64_t threads_running() {
  const system::Handle all(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0));
  THREADENTRY32 thread{};
  thread.dwSize = sizeof thread;
  std::int64_t count = 0;
  for (BOOL found = Thread32First(all.get(), &thread); found != 0;
       found = Thread32Next(all.get(), &thread))
    count += thread.th32OwnerProcessID == GetCurrentProcessId() ? 1 : 0;
  return count;
}

std::int64_t address_space() {
  std::int64_t bytes = 0;
  MEMORY_BASIC_INFORMATION region;
  for (const char* at = nullptr; VirtualQuery(at, &region, sizeof region) != 0;
       at += region.RegionSize)
    bytes += region.State == MEM_COMMIT ? static_cast<std::int64_t>(region.RegionSize) : 0;
  return bytes;
}

}  // namespace lanelife::test
