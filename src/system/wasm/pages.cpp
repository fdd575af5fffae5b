// WebAssembly has one flat memory, with no mapping and no protection.
#include "system/pages.hpp"

#include <cerrno>
#include <cstring>
#include <new>

namespace lanelife::system {

std::size_t page_bytes() { return 4096; }

void* map_pages(std::size_t bytes, Access /*access*/) noexcept {
  void* const first = operator new (bytes, std::align_val_t{page_bytes()}, std::nothrow);
  if (first == nullptr) errno = ENOMEM;
  return first != nullptr ? std::memset(first, 0, bytes) : nullptr;
}

void* map_huge_pages(std::size_t bytes) noexcept {
  return map_pages(bytes, Access::read_and_write);
}

void unmap_pages(void* first, std::size_t /*bytes*/) noexcept {
  operator delete (first, std::align_val_t{page_bytes()});
}

bool set_access(void* /*first*/, std::size_t /*bytes*/, Access /*access*/) noexcept { return true; }

}  // namespace lanelife::system
