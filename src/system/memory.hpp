// Memory from the operating system, and the check that comes before it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace lanelife::system {

/// a * b, or the largest value if that overflows, which no memory limit allows.
constexpr std::uint64_t saturating_product(std::uint64_t a, std::uint64_t b) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

constexpr std::uint64_t saturating_sum(std::uint64_t a, std::uint64_t b) {
  return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

/// "1.5 GiB"
std::string format_bytes(std::uint64_t bytes);

/// `max_memory`, or default_memory_limit() if that is 0.
std::uint64_t memory_limit(std::uint64_t max_memory);

bool fits_in_memory(std::uint64_t bytes, std::uint64_t max_memory);

/// Throws "<what> needs 3 GiB, over the memory limit of 2 GiB" unless `bytes` fits.
void require_memory(std::uint64_t bytes, std::uint64_t max_memory, std::string_view what);

/// Zeroed words that start on a cache line. Large blocks cost nothing until they are touched.
std::uint64_t* allocate_words(std::size_t count);
void release_words(std::uint64_t* words, std::size_t count) noexcept;

}  // namespace lanelife::system
