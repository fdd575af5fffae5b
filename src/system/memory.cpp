#include "system/memory.hpp"

#include <sys/mman.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <new>

#include <lanelife/error.hpp>
#include <lanelife/memory.hpp>

namespace lanelife::system {
namespace {

constexpr std::align_val_t cache_line{64};

// From here up a block is mapped, so it is zeroed lazily and can use huge pages.
constexpr std::size_t mapped_bytes = std::size_t{2} << 20;

}  // namespace

std::string format_bytes(std::uint64_t bytes) {
  if (bytes == UINT64_MAX) return "more than 16 EiB";
  if (bytes < 1024) return std::to_string(bytes) + " bytes";
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  double amount = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; amount >= 1024; ++unit) amount /= 1024;
  std::array<char, 32> text{};
  const int length = std::snprintf(text.data(), text.size(), "%.4g %s", amount, units.at(unit));
  return {text.data(), static_cast<std::size_t>(length)};
}

std::uint64_t memory_limit(std::uint64_t max_memory) {
  return max_memory != 0 ? max_memory : default_memory_limit();
}

bool fits_in_memory(std::uint64_t bytes, std::uint64_t max_memory) {
  return bytes <= memory_limit(max_memory) && bytes <= PTRDIFF_MAX;
}

void require_memory(std::uint64_t bytes, std::uint64_t max_memory, std::string_view what) {
  if (fits_in_memory(bytes, max_memory)) return;
  throw Error(ErrorCode::memory_limit, std::string(what) + " needs " + format_bytes(bytes) +
                                           ", over the memory limit of " +
                                           format_bytes(memory_limit(max_memory)));
}

std::uint64_t* allocate_words(std::size_t count) {
  const std::size_t bytes = count * sizeof(std::uint64_t);
  if (bytes < mapped_bytes) {
    if (void* block = operator new(bytes, cache_line, std::nothrow)) {
      return static_cast<std::uint64_t*>(std::memset(block, 0, bytes));
    }
  } else {
    void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block != MAP_FAILED) {
#ifdef MADV_HUGEPAGE
      madvise(block, bytes, MADV_HUGEPAGE);
#endif
      return static_cast<std::uint64_t*>(block);
    }
  }
  throw Error(ErrorCode::memory_limit, "the system refused " + format_bytes(bytes) + " of memory");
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
