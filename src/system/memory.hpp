// Memory from the operating system.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lanelife::system {

/// Zeroed words that start on a cache line, or null if the system refuses. Large blocks cost
/// nothing until they are touched.
std::uint64_t* allocate_words(std::size_t count) noexcept;
/// The same, but the words may hold anything.
std::uint64_t* allocate_words_for_overwrite(std::size_t count) noexcept;
void release_words(std::uint64_t* words, std::size_t count) noexcept;

}  // namespace lanelife::system
