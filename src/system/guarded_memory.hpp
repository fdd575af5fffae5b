#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace lanelife::system {

/// Whole pages with a guard on each side. Any access to a guard ends the process.
class GuardedMemory {
 public:
  explicit GuardedMemory(std::size_t least_words);
  GuardedMemory(const GuardedMemory&) = delete;
  GuardedMemory& operator=(const GuardedMemory&) = delete;
  ~GuardedMemory();

  /// All that lies between the guards.
  [[nodiscard]] std::span<std::uint64_t> words() const { return words_; }

  /// From now on a write ends the process too.
  void make_read_only() const;

 private:
  std::span<std::uint64_t> words_;
};

}  // namespace lanelife::system
