#pragma once

#include <string>

#include <lanelife/geometry.hpp>

namespace lanelife {

/// The size of a Bounds for a message, which must not show an endless side as 0: "64x32", "a tube
/// of width 64 and endless height" or "the unbounded plane".
std::string describe_bounds(Size size);

}  // namespace lanelife
