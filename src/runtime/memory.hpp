// Counting bytes, and checking them against a limit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace lanelife::runtime {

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

/// Throws "the system refused 3 GiB of memory".
[[noreturn]] void throw_refused(std::uint64_t bytes);

}  // namespace lanelife::runtime
