#pragma once

#include <array>
#include <cstdint>

#include <lanelife/geometry.hpp>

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
  using Plane = std::array<kernel::Word, kernel::patch_rows>;

  [[nodiscard]] Plane& plane(int parity) { return planes[slots[parity]]; }
  [[nodiscard]] const Plane& plane(int parity) const { return planes[slots[parity]]; }
  /// Where a result waits while other patches still read the plane that it will replace.
  [[nodiscard]] Plane& spare() { return planes[spare_slot()]; }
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
  Around stirs = 0;     ///< The patches that its latest changes can reach in a pass.
  Around beyond = 0;    ///< The places that are beyond a dead edge.
  bool edited = false;  ///< Then its planes do not follow from each other.
  Point index;
  /// Never null: a place with no patch has one that is always empty.
  std::array<Patch*, around::count> neighbours{};

  alignas(64) std::array<Plane, 3> planes{};
};

}  // namespace lanelife::engine
