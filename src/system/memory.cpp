#include "system/memory.hpp"

#include <cstring>
#include <new>

#include "system/pages.hpp"

namespace lanelife::system {
namespace {

constexpr std::align_val_t cache_line{64};

// From here up a block is mapped, so it is zeroed lazily and can use huge pages.
constexpr std::size_t mapped_bytes = huge_page_bytes;

}  // namespace

std::uint64_t* allocate_words_for_overwrite(std::size_t count) noexcept {
  const std::size_t bytes = count * sizeof(std::uint64_t);
  if (bytes < mapped_bytes) {
    return static_cast<std::uint64_t*>(operator new(bytes, cache_line, std::nothrow));
  }
  return static_cast<std::uint64_t*>(map_huge_pages(bytes));
}

std::uint64_t* allocate_words(std::size_t count) noexcept {
  const std::size_t bytes = count * sizeof(std::uint64_t);
  std::uint64_t* const words = allocate_words_for_overwrite(count);
  if (words != nullptr && bytes < mapped_bytes) std::memset(words, 0, bytes);
  return words;
}

void release_words(std::uint64_t* words, std::size_t count) noexcept {
  const std::size_t bytes = count * sizeof(std::uint64_t);
  if (bytes < mapped_bytes) {
    operator delete(words, cache_line);
  } else {
    unmap_pages(words, bytes);
  }
}

}  // namespace lanelife::system
