#pragma once

#include <string_view>

#include <lanelife/export.h>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// Of the library that is linked, as "major.minor.patch".
std::string_view version();

}  // namespace lanelife
LANELIFE_END_EXPORTS
