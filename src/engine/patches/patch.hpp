// A patch, and where it lies in its world.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include <lanelife/geometry.hpp>

#include "board/bits.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::engine {

/// A set of a patch and the eight around it, as bits:
///
///   0 1 2
///   3 4 5
///   6 7 8
using Around = std::uint16_t;

namespace around {
inline constexpr int north = 1;
inline constexpr int west = 3;
inline constexpr int self = 4;
inline constexpr int east = 5;
inline constexpr int south = 7;
inline constexpr int count = 9;
inline constexpr Around all = (1 << count) - 1;

constexpr Point offset(int place) { return {place % 3 - 1, place / 3 - 1}; }
constexpr int opposite(int place) { return count - 1 - place; }
constexpr bool has(Around set, int place) { return (set >> place & 1) != 0; }
}  // namespace around

/// Up to 48 by 48 cells, in two generations. While nothing near it changes from two generations
/// before, those two follow each other for ever, and the patch sleeps.
struct alignas(64) Patch {
  /// A word for each row. Bits past the width are zero, and rows past the height mean nothing.
  using Rows = std::array<kernel::Word, kernel::patch_rows>;

  /// The latest even (0) or odd (1) generation.
  [[nodiscard]] Rows& rows(int parity) { return buffers[slots[parity]]; }
  [[nodiscard]] const Rows& rows(int parity) const { return buffers[slots[parity]]; }
  /// Where a result waits while other patches still read the rows that it will replace.
  [[nodiscard]] Rows& spare() { return buffers[spare_slot()]; }
  void replace_with_spare(int parity) { slots[parity] = spare_slot(); }
  [[nodiscard]] std::uint8_t spare_slot() const {
    return static_cast<std::uint8_t>(3 - slots[0] - slots[1]);
  }

  // What a neighbour looks at comes first, on one cache line.
  std::uint64_t woken_for = 0;  ///< The latest pass.
  std::array<std::uint8_t, 2> slots{0, 1};
  std::uint8_t width = 0;
  std::uint8_t height = 0;
  std::uint8_t west_width = 0;
  std::uint8_t north_height = 0;
  Around wakes = 0;       ///< The patches that its latest changes can reach in a pass.
  Around beyond = 0;      ///< The places that are beyond a dead edge.
  bool edited = false;    ///< Then its generations do not follow from each other.
  bool on_board = false;  ///< The world's board has live cells here, which may be out of date.
  std::array<std::uint16_t, 2> counted{};  ///< Its share of the world's population, by parity.
  Point index;
  /// Never null: a place with no patch has one that is always empty.
  std::array<Patch*, around::count> neighbours{};
  /// Links the patches that may have changed since they were counted.
  Patch* next_uncounted = nullptr;
  bool is_counted = true;

  alignas(64) std::array<Rows, 3> buffers{};
};

/// How one side of a world is cut into patches. Along an endless side every patch is as long as it
/// can be. A finite side is shared out evenly, so that each can give its neighbour a whole halo.
class PatchAxis {
 public:
  /// A `length` of 0 is endless.
  PatchAxis(std::int64_t first, std::int64_t length, std::int64_t longest, bool wraps)
      : first_(length == 0 ? 0 : first),
        count_((length + longest - 1) / longest),
        shortest_(length == 0 ? longest : length / count_),
        longer_(length == 0 ? 0 : length % count_),
        wraps_(wraps) {}

  /// 0 if endless.
  [[nodiscard]] std::int64_t count() const { return count_; }
  /// The others are one cell longer.
  [[nodiscard]] std::int64_t shortest() const { return shortest_; }

  [[nodiscard]] std::int64_t length(std::int64_t index) const {
    return shortest_ + (0 <= index && index < longer_ ? 1 : 0);
  }
  [[nodiscard]] std::int64_t start(std::int64_t index) const {
    return first_ + index * shortest_ + std::clamp<std::int64_t>(index, 0, longer_);
  }
  [[nodiscard]] std::int64_t index_of(std::int64_t cell) const {
    const std::int64_t offset = cell - first_;
    if (0 <= offset && offset < longer_ * (shortest_ + 1)) return offset / (shortest_ + 1);
    return (offset - longer_ - bits::wrap(offset - longer_, shortest_)) / shortest_;
  }

  /// The patch at `index`, which may be just past an end. There is none beyond a dead edge.
  [[nodiscard]] std::optional<std::int64_t> seen_at(std::int64_t index) const {
    if (count_ == 0 || (0 <= index && index < count_)) return index;
    return wraps_ ? std::optional(bits::wrap(index, count_)) : std::nullopt;
  }

 private:
  std::int64_t first_;
  std::int64_t count_;
  std::int64_t shortest_;
  std::int64_t longer_;  ///< How many, from the first.
  bool wraps_;
};

}  // namespace lanelife::engine
