#include "system/guarded_memory.hpp"

#include <string>

#include "system/error.hpp"
#include "system/pages.hpp"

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
  const std::size_t page = page_bytes();
  return (words * 8 + page - 1) / page * page;
}

}  // namespace

GuardedMemory::GuardedMemory(std::size_t least_words) {
  const std::size_t bytes = bytes_in_whole_pages(least_words);
  const std::size_t mapped = bytes + 2 * guard_bytes;
  void* block = map_pages(mapped, Access::none);
  if (block == nullptr) refuse(bytes);
  words_ = {static_cast<std::uint64_t*>(block) + guard_words, bytes / 8};
  if (!set_access(words_.data(), bytes, Access::read_and_write)) {
    unmap_pages(block, mapped);
    refuse(bytes);
  }
}

GuardedMemory::~GuardedMemory() {
  unmap_pages(words_.data() - guard_words, words_.size_bytes() + 2 * guard_bytes);
}

void GuardedMemory::set_read_only(bool read_only) {
  if (read_only == read_only_) return;
  const Access access = read_only ? Access::read : Access::read_and_write;
  if (!set_access(words_.data(), words_.size_bytes(), access)) refuse(words_.size_bytes());
  read_only_ = read_only;
}

GuardedMemory& GuardedPool::take(std::size_t least_words, std::size_t slot) {
  GuardedMemory& memory =
      kept_.try_emplace({slot, bytes_in_whole_pages(least_words)}, least_words).first->second;
  memory.set_read_only(false);
  return memory;
}

}  // namespace lanelife::system
