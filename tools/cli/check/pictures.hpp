#pragma once

#include <string>

#include <lanelife/verify.hpp>

namespace lanelife::cli {

/// The input, expected and actual boards side by side, and where the last two differ. Of a large
/// board it shows the part around the first wrong cell.
std::string pictures(const verify::Failure& failure);

}  // namespace lanelife::cli
