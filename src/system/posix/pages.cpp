#include "system/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

namespace lanelife::system {
namespace {

int protection_for(Access access) {
  if (access == Access::none) return PROT_NONE;
  return access == Access::read ? PROT_READ : PROT_READ | PROT_WRITE;
}

}  // namespace

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

void* map_pages(std::size_t bytes, Access access) noexcept {
  void* const first =
      mmap(nullptr, bytes, protection_for(access), MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return first != MAP_FAILED ? first : nullptr;
}

// Linux gives huge pages only where they fit whole, and a fresh block takes several times as long
// to fill without them. So this maps more than is needed, and returns what lies at either end.
void* map_huge_pages(std::size_t bytes) noexcept {
  const std::size_t page = page_bytes();
  const std::size_t kept = (bytes + page - 1) / page * page;
  std::size_t mapped = kept + huge_page_bytes - page;
  void* const first = map_pages(mapped, Access::read_and_write);
  if (first == nullptr) return nullptr;
  void* block = first;
  std::align(huge_page_bytes, kept, block, mapped);  // Leaves in `mapped` what follows `block`.
  if (block != first) munmap(first, static_cast<char*>(block) - static_cast<char*>(first));
  if (mapped != kept) munmap(static_cast<char*>(block) + kept, mapped - kept);
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

void unmap_pages(void* first, std::size_t bytes) noexcept { munmap(first, bytes); }

bool set_access(void* first, std::size_t bytes, Access access) noexcept {
  return mprotect(first, bytes, protection_for(access)) == 0;
}

}  // namespace lanelife::system
