// A patch, and where it lies in its world.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include <lanelife/board.hpp>
#include <lanelife/geometry.hpp>

#include "board/bits.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::engine {

using kernel::Place;

/// Some bands of a patch and of those around it, as kernel::bands_in_reach draws them.
using Bands = std::uint32_t;

constexpr Point offset_of(int place) { return {place % 3 - 1, place / 3 - 1}; }
constexpr int opposite(int place) { return Place::count - 1 - place; }

/// All that lie in one Place.
constexpr Bands bands_at(int place) {
  constexpr std::array<Bands, 3> by_row{1, bits::low_mask(kernel::patch_bands) << 1,
                                        1 << (kernel::patch_bands + 1)};
  return by_row[place / 3] << place % 3 * kernel::bands_in_reach;
}

constexpr bool has(Bands bands, int place) { return (bands & bands_at(place)) != 0; }

/// Up to 56 by 64 cells, in two generations. While nothing near it changes from two generations
/// before, those two follow each other for ever, and the patch sleeps.
struct alignas(64) Patch : kernel::PatchCells {
  /// A word for each row. Bits past the width are zero, and so are rows past the height.
  using Rows = std::span<kernel::Word, kernel::patch_rows>;
  using ConstRows = std::span<const kernel::Word, kernel::patch_rows>;

  /// The latest even (0) or odd (1) generation.
  [[nodiscard]] Rows rows(int parity) { return generations[parity]; }
  [[nodiscard]] ConstRows rows(int parity) const { return generations[parity]; }
  [[nodiscard]] Patch& neighbour(int place) const {
    return *static_cast<Patch*>(neighbours[place]);
  }
  [[nodiscard]] Box box() const { return Box::at(corner, {width, height}); }

  /// What a change to these columns of rows `top` to `bottom` can reach in a pass.
  [[nodiscard]] Bands reach(int top, int bottom, kernel::Word columns) const {
    using kernel::band_rows, kernel::bands_in_reach, kernel::patch_halo;
    if (columns == 0) return 0;
    const int first = (top - patch_halo + band_rows) / band_rows;
    const int last = bottom >= height - patch_halo ? bands_in_reach - 1
                                                   : (bottom + patch_halo + band_rows) / band_rows;
    const Bands rows = (2U << last) - (1U << first);
    const Bands west = (columns & bits::low_mask(patch_halo)) != 0 ? rows : 0;
    const Bands east = columns >> (width - patch_halo) != 0 ? rows : 0;
    return (west | rows << bands_in_reach | east << 2 * bands_in_reach) & ~beyond;
  }

  // These share a cache line.
  Point corner;                 ///< Its top left cell.
  std::uint64_t woken_for = 0;  ///< The latest pass.
  /// Links the patches that may have changed since they were counted.
  Patch* next_uncounted = nullptr;
  Bands wakes = 0;                         ///< What its latest changes can reach in a pass.
  Bands missing = 0;                       ///< Where there is no patch yet.
  Bands beyond = 0;                        ///< What lies beyond a dead edge.
  std::array<std::uint16_t, 2> counted{};  ///< Its share of the world's population, by parity.
  std::uint8_t due = 0;  ///< While a pass is planned, a bit for each band that it must step.
  std::uint8_t width = kernel::patch_width;
  std::uint8_t height = kernel::patch_rows;
  /// It and the patches to its west and north are of full size, and no dead edge is beside it.
  bool is_regular = true;
  bool is_counted = true;
  bool edited = false;    ///< Then its generations do not follow from each other.
  bool on_board = false;  ///< The world's board has live cells here, which may be out of date.
};

/// How one side of a world is cut into patches. Each is `longest` cells long, but for the last of a
/// finite side. That takes cells from the one before, if it needs them to give a whole halo.
template <std::int64_t longest>
class PatchAxis {
 public:
  /// A `length` of 0 is endless.
  PatchAxis(std::int64_t first, std::int64_t length, bool wraps)
      : first_(length == 0 ? 0 : first),
        length_(length),
        count_((length + longest - 1) / longest),
        last_start_(length == 0 ? INT64_MAX
                                : std::min((count_ - 1) * longest, length - kernel::patch_halo)),
        wraps_(wraps) {}

  /// 0 if endless.
  [[nodiscard]] std::int64_t count() const { return count_; }

  [[nodiscard]] std::int64_t start(std::int64_t index) const {
    if (count_ != 0 && index == count_) return first_ + length_;
    return first_ + std::min(index * longest, last_start_);
  }
  [[nodiscard]] std::int64_t length(std::int64_t index) const {
    return start(index + 1) - start(index);
  }
  [[nodiscard]] std::int64_t index_of(std::int64_t cell) const {
    const std::int64_t offset = cell - first_;
    return offset >= last_start_ ? count_ - 1 : (offset - bits::wrap(offset, longest)) / longest;
  }

  /// The patch at `index`, which may be just past an end. There is none beyond a dead edge.
  [[nodiscard]] std::optional<std::int64_t> seen_at(std::int64_t index) const {
    if (count_ == 0 || (0 <= index && index < count_)) return index;
    return wraps_ ? std::optional(bits::wrap(index, count_)) : std::nullopt;
  }

 private:
  std::int64_t first_;
  std::int64_t length_;
  std::int64_t count_;
  std::int64_t last_start_;  ///< From `first_`.
  bool wraps_;
};

using PatchColumns = PatchAxis<kernel::patch_width>;
using PatchRows = PatchAxis<kernel::patch_rows>;

}  // namespace lanelife::engine
