#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>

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

  /// While it is read-only, a write ends the process too.
  void set_read_only(bool read_only);

 private:
  std::span<std::uint64_t> words_;
  bool read_only_ = false;
};

/// Keeps guarded memory to use again, since mapping it costs more than stepping a small board.
class GuardedPool {
 public:
  /// Writable, in the fewest pages, and holding anything. Calls with one `slot` may share memory.
  GuardedMemory& take(std::size_t least_words, std::size_t slot);

 private:
  std::map<std::pair<std::size_t, std::size_t>, GuardedMemory> kept_;  // By slot and bytes.
};

}  // namespace lanelife::system
