#pragma once

#include <string_view>

namespace lanelife {

/// Of the library that is linked, as "major.minor.patch".
std::string_view version();

}  // namespace lanelife
