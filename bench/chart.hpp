#pragma once

#include <string>

#include "bench/result.hpp"

namespace lanelife::bench {

/// An SVG of rate against board size, with each kernel's gate limit. Throws if there is nothing to
/// draw.
std::string chart(const Results& results);

}  // namespace lanelife::bench
