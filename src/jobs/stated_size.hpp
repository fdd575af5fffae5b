// A board's size can come from several places at once: an option, an array, a rule's suffix.
#pragma once

#include <string>

#include <lanelife/error.hpp>
#include <lanelife/geometry.hpp>

namespace lanelife::jobs {

struct StatedSize {
  Size size;
  std::string by;  ///< In the user's terms, such as "--size 8x8".
};

inline void require_agreement(const StatedSize& one, const StatedSize& other) {
  if (one.size == other.size) return;
  throw Error(ErrorCode::invalid_argument, one.by + " disagrees with " + other.by);
}

}  // namespace lanelife::jobs
