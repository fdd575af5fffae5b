// --scale, which makes a PNG output a picture, and the options of a GIF.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

#include "tools/common/input_arguments.hpp"

namespace lanelife::cli {

Option scale_option(std::optional<render::Scale>& scale);
Option delay_option(std::optional<std::chrono::milliseconds>& delay);
/// Like output_option(), but it takes a GIF too.
Option output_or_gif_option(std::optional<std::filesystem::path>& path);

/// Absent if there is no output. With a scale, throws unless that is a PNG and not the input.
std::optional<jobs::Destination> destination_of(const std::optional<std::filesystem::path>& output,
                                                std::optional<render::Scale> scale,
                                                const InputArguments& input);

}  // namespace lanelife::cli
