#include "system/guarded_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <string>

#include "system/error.hpp"

namespace lanelife::system {
namespace {

// Whole pages on any machine, and enough for an access that is a few long rows astray.
constexpr std::size_t guard_bytes = 64 << 10;
constexpr std::size_t guard_words = guard_bytes / 8;

[[noreturn]] void refuse(std::size_t bytes) {
  const int cause = errno;
  throw_error(ErrorCode::memory_limit,
              "the system refused " + std::to_string(bytes) + " bytes of guarded memory", cause);
}

std::size_t bytes_in_whole_pages(std::size_t words) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return (words * 8 + page - 1) / page * page;
}

}  // namespace

GuardedMemory::GuardedMemory(std::size_t least_words) {
  const std::size_t bytes = bytes_in_whole_pages(least_words);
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

void GuardedMemory::set_read_only(bool read_only) {
  if (read_only == read_only_) return;
  const int access = read_only ? PROT_READ : PROT_READ | PROT_WRITE;
  if (mprotect(words_.data(), words_.size_bytes(), access) != 0) refuse(words_.size_bytes());
  read_only_ = read_only;
}

GuardedMemory& GuardedPool::take(std::size_t least_words, std::size_t slot) {
  GuardedMemory& memory =
      kept_.try_emplace({slot, bytes_in_whole_pages(least_words)}, least_words).first->second;
  memory.set_read_only(false);
  return memory;
}

}  // namespace lanelife::system
