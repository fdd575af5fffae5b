#include "system/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <memory>
#include <new>

namespace lanelife::system {
namespace {

constexpr std::align_val_t cache_line{64};

// From here up a block is mapped, so it is zeroed lazily and can use huge pages of this size.
constexpr std::size_t mapped_bytes = std::size_t{2} << 20;

/// Linux gives huge pages only where they fit whole, and a fresh block takes several times as long
/// to fill without them. So this maps more than is needed, and returns what lies at either end.
void* map_on_huge_page(std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t kept = (bytes + page - 1) / page * page;
  std::size_t mapped = kept + mapped_bytes - page;
  void* const first =
      mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (first == MAP_FAILED) return nullptr;
  void* block = first;
  std::align(mapped_bytes, kept, block,
             mapped);  // Leaves in `mapped` what follows the block's start.
  if (block != first) munmap(first, static_cast<char*>(block) - static_cast<char*>(first));
  if (mapped != kept) munmap(static_cast<char*>(block) + kept, mapped - kept);
  return block;
}

}  // namespace

std::uint64_t* allocate_words_for_overwrite(std::size_t count) noexcept {
  const std::size_t bytes = count * sizeof(std::uint64_t);
  if (bytes < mapped_bytes) {
    return static_cast<std::uint64_t*>(operator new(bytes, cache_line, std::nothrow));
  }
  void* const block = map_on_huge_page(bytes);
  if (block == nullptr) return nullptr;
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return static_cast<std::uint64_t*>(block);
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
    munmap(words, bytes);
  }
}

}  // namespace lanelife::system
