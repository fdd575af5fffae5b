#include "system/pages.hpp"

#include "system/windows/api.hpp"

namespace lanelife::system {
namespace {

DWORD protection_for(Access access) {
  if (access == Access::none) return PAGE_NOACCESS;
  return access == Access::read ? PAGE_READONLY : PAGE_READWRITE;
}

}  // namespace

std::size_t page_bytes() {
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  return system.dwPageSize;
}

void* map_pages(std::size_t bytes, Access access) noexcept {
  void* const first =
      VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, protection_for(access));
  if (first == nullptr) errno = ENOMEM;
  return first;
}

// Large pages need a privilege that few users have.
void* map_huge_pages(std::size_t bytes) noexcept {
  return map_pages(bytes, Access::read_and_write);
}

void unmap_pages(void* first, std::size_t /*bytes*/) noexcept {
  VirtualFree(first, 0, MEM_RELEASE);
}

bool set_access(void* first, std::size_t bytes, Access access) noexcept {
  DWORD before = 0;
  if (VirtualProtect(first, bytes, protection_for(access), &before) != 0) return true;
  errno = last_errno();
  return false;
}

}  // namespace lanelife::system
