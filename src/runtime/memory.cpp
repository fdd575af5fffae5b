#include "runtime/memory.hpp"

#include <array>
#include <cstdio>
#include <new>

#include <lanelife/memory.hpp>

#include "system/error.hpp"
#include "system/machine.hpp"
#include "system/memory.hpp"

namespace lanelife::runtime {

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
  const std::uint64_t limit = std::min<std::uint64_t>(memory_limit(max_memory), PTRDIFF_MAX);
  // What grows in small steps is stopped just past the limit, however much it would have needed.
  const bool is_just_over = limit >= 1024 && bytes - limit <= limit / 1000;
  const std::string need = is_just_over ? "more than" : format_bytes(bytes) + ", over";
  throw Error(ErrorCode::memory_limit,
              std::string(what) + " needs " + need + " the memory limit of " + format_bytes(limit));
}

void throw_refused(std::uint64_t bytes) {
  system::throw_error(ErrorCode::memory_limit,
                      "the system refused " + format_bytes(bytes) + " of memory", ENOMEM);
}

bool is_out_of_memory(const std::exception& error) {
  const auto* ours = dynamic_cast<const Error*>(&error);
  return ours != nullptr ? ours->code() == ErrorCode::memory_limit
                         : dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
}

const char* cause_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

AlignedWords::AlignedWords(std::size_t count)
    : words_(system::allocate_words(count), Release{count}) {
  if (!words_) throw_refused(count * 8);
}

void AlignedWords::Release::operator()(std::uint64_t* words) const noexcept {
  system::release_words(words, count);
}

// A save takes some buffers, and a list of the patches and their regions, which is at most a 40th
// of them.
void MemoryBudget::keep_back_for_saving() {
  constexpr std::uint64_t buffers = 2 << 20;
  if (reserved_ < buffers / 2 || kept_back_.size() * 8 >= buffers + reserved_ / 40) return;
  within_memory([&] { kept_back_ = AlignedWords((buffers + reserved_ / 24) / 8); });
}

}  // namespace lanelife::runtime

std::uint64_t lanelife::default_memory_limit() {
  // The headroom is for what no budget counts: code, stacks, buffers and the system itself.
  static const std::uint64_t limit = [] {
    const std::uint64_t usable = system::usable_memory();
    const std::uint64_t headroom = std::clamp<std::uint64_t>(usable / 8, 16 << 20, 2U << 30);
    return std::max<std::uint64_t>(usable - std::min(headroom, usable / 2), 1);
  }();
  return limit;
}
