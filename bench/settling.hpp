#pragma once

#include <vector>

#include "bench/races.hpp"

namespace lanelife::bench {

/// settle() on soups, against one call of Engine::step to generation transient + period.
std::vector<Race> settling_races();

}  // namespace lanelife::bench
