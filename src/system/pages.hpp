// Memory in whole pages, straight from the operating system.
#pragma once

#include <cstddef>

namespace lanelife::system {

enum class Access { none, read, read_and_write };

std::size_t page_bytes();

/// Zeroed pages, or null with errno set if the system refuses.
void* map_pages(std::size_t bytes, Access access) noexcept;
/// The same for a large board: writable, and in huge pages where the system has them.
void* map_huge_pages(std::size_t bytes) noexcept;
/// Takes all that one of those two gave.
void unmap_pages(void* first, std::size_t bytes) noexcept;

/// Says whether it was done. WebAssembly cannot forbid any access, and there this does nothing.
bool set_access(void* first, std::size_t bytes, Access access) noexcept;

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

}  // namespace lanelife::system
