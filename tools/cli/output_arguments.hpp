// What shapes the output of -o: the format of `-o -`, and the scale, window and delay of a picture.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/common/input_arguments.hpp"

namespace lanelife::cli {

struct OutputArguments {
  std::optional<std::string> format;  ///< In lower case.
  std::optional<render::Scale> scale;
  std::optional<Box> window;

  /// Whether a PNG is a picture, and not an exact board.
  [[nodiscard]] bool is_picture() const { return scale || window; }
};

/// Puts --output-format, --scale and --window after the -o among `options`.
std::vector<Option> with_output_options(OutputArguments& arguments, std::vector<Option> options);
Option delay_option(std::optional<std::chrono::milliseconds>& delay);
/// Like output_option(), but it takes a GIF too.
Option output_or_gif_option(std::optional<std::filesystem::path>& path);

/// Whether the output is in the format of this name, such as "gif". Throws if --output-format does
/// not suit the output.
bool writes(const std::string& format, const std::optional<std::filesystem::path>& output,
            const OutputArguments& arguments);

/// Absent if there is no output. For a picture, throws unless that is a PNG and not the input.
std::optional<jobs::Destination> destination_of(const std::optional<std::filesystem::path>& output,
                                                const OutputArguments& arguments,
                                                const InputArguments& input);

}  // namespace lanelife::cli
