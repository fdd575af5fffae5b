// What the formats that hold only cells, or little more, would lose of a pattern.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lanelife/io.hpp>

namespace lanelife::io {

/// What would come back changed from a file of this format, such as "the rule B36/S23" or "the
/// generation". A pattern with no live cell has no position to lose.
std::vector<std::string> losses(const Pattern& pattern, Format format);

/// "a .npy file cannot hold the bounds or the generation". `lost` must not be empty.
std::string describe_losses(Format format, const std::vector<std::string>& lost);

/// The warning that write() and save() would give, if any.
std::optional<std::string> loss_warning(const Pattern& pattern, Format format);

}  // namespace lanelife::io
