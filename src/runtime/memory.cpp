#include "runtime/memory.hpp"

#include <array>
#include <cstdio>

#include <lanelife/error.hpp>
#include <lanelife/memory.hpp>

#include "system/error.hpp"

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
  throw Error(ErrorCode::memory_limit, std::string(what) + " needs " + format_bytes(bytes) +
                                           ", over the memory limit of " +
                                           format_bytes(memory_limit(max_memory)));
}

void throw_refused(std::uint64_t bytes) {
  system::throw_error(ErrorCode::memory_limit,
                      "the system refused " + format_bytes(bytes) + " of memory", ENOMEM);
}

}  // namespace lanelife::runtime
