// What the library does with Bounds, besides what is public.
#pragma once

#include <optional>
#include <string>

#include <lanelife/bounds.hpp>

namespace lanelife {

/// The size of a Bounds for a message, which must not show an endless side as 0: "64x32", "a tube
/// of width 64 and endless height" or "the unbounded plane".
std::string describe_bounds(Size size);

/// A size can come from several places at once: an option, an array, a rule's suffix.
struct StatedSize {
  Size size;
  std::string by;  ///< In the user's terms, such as "--size 8x8".
};

void require_agreement(const StatedSize& one, const StatedSize& other);

/// The bounds along each finite side, and `live` along each endless one.
Box window_around(const Bounds& bounds, std::optional<Box> live);

}  // namespace lanelife
