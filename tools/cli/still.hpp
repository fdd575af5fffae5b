// --scale, which makes a PNG output a picture of the world.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "tools/cli/picture.hpp"
#include "tools/cli/world.hpp"

namespace lanelife::cli {

/// In any case of letters. `extension` is like ".png".
bool has_extension(const std::optional<std::filesystem::path>& path, std::string_view extension);

Option scale_option(std::optional<Scale>& scale);

/// Empty if there is no scale. Throws if there is one and the output is not a PNG, or is the input.
Painter still_painter(std::optional<Scale> scale,
                      const std::optional<std::filesystem::path>& output,
                      const WorldArguments& world);

}  // namespace lanelife::cli
