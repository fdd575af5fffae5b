#include "system/guarded_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <lanelife/error.hpp>

#include "system/memory.hpp"

namespace lanelife::system {
namespace {

// Whole pages on any machine, and enough for an access that is a few long rows astray.
constexpr std::size_t guard_bytes = 64 << 10;
constexpr std::size_t guard_words = guard_bytes / 8;

[[noreturn]] void refuse(std::size_t bytes) {
  throw Error(ErrorCode::memory_limit,
              "the system refused " + format_bytes(bytes) + " of guarded memory");
}

}  // namespace

GuardedMemory::GuardedMemory(std::size_t least_words) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t bytes = (least_words * 8 + page - 1) / page * page;
  const std::size_t mapped = bytes + 2 * guard_bytes;
  void* block = mmap(nullptr, mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) refuse(bytes);
  words_ = {static_cast<std::uint64_t*>(block) + guard_words, bytes / 8};
  if (mprotect(words_.data(), bytes, PROT_READ | PROT_WRITE) != 0) {
    munmap(block, mapped);
    refuse(bytes);
  }
}

GuardedMemory::~GuardedMemory() {
  munmap(words_.data() - guard_words, words_.size_bytes() + 2 * guard_bytes);
}

void GuardedMemory::make_read_only() const {
  if (mprotect(words_.data(), words_.size_bytes(), PROT_READ) != 0) refuse(words_.size_bytes());
}

}  // namespace lanelife::system
