// Boards on which most patches are asleep, and one that wakes too late shows as wrong cells.
#pragma once

#include <vector>

#include "verify/plan.hpp"

namespace lanelife::verify {

std::vector<Recipe> sleeping_regions(Chooser& choose);

}  // namespace lanelife::verify
