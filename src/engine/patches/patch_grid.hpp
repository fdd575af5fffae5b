// How a world is cut into patches.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "board/bits.hpp"

namespace lanelife::engine {

/// Along an endless side every patch is as long as it can be. A finite side is shared out evenly,
/// so that no patch is too short to give its neighbour a whole halo.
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
