#include "tools/cli/picture_arguments.hpp"

#include <cmath>

#include "render/picture_files.hpp"
#include "system/files.hpp"
#include "tools/common/command.hpp"

namespace lanelife::cli {
namespace {

/// "4", "1/8" or "0.125".
render::Scale parse_scale(std::string_view text) {
  const auto whole = [](std::string_view part) {
    return number_within<std::int64_t>(part, 1, INT64_MAX);
  };
  if (const auto pixels = whole(text)) return {.pixels = *pixels};
  if (text.starts_with("1/") && whole(text.substr(2))) return {.cells = *whole(text.substr(2))};
  if (const auto share = number_within(text, 1e-9, 1.0)) {
    if (*share == 1 / std::round(1 / *share)) return {.cells = std::llround(1 / *share)};
  }
  refuse_value(text, "a whole number or one over it, such as 4, 1/8 or 0.125");
}

/// A GIF counts hundredths of a second in 16 bits, and browsers slow down anything under two.
std::chrono::milliseconds parse_delay(const std::string& text) {
  const std::uint64_t delay = parse_count(text);
  if (delay < 20 || delay > 655'350 || delay % 10 != 0) {
    refuse_value(text, "a multiple of 10 from 20 to 655350");
  }
  return std::chrono::milliseconds(delay);
}

}  // namespace

Option scale_option(std::optional<render::Scale>& scale) {
  return {"--scale", "S", "Draw a picture with S pixels a cell, such as 4, or 1/8 to shade",
          store(scale, parse_scale)};
}

Option delay_option(std::optional<std::chrono::milliseconds>& delay) {
  return {"--delay", "MS", "Milliseconds for each frame of a GIF (default: 50)",
          store(delay, parse_delay)};
}

Option output_or_gif_option(std::optional<std::filesystem::path>& path) {
  Option option = output_option(path);
  option.help = "Save as .rle, .mc, .cells, .lif, .pbm, .png or .npy [.gz], or animate as .gif";
  option.accept = [&path, accept_board = option.accept](const std::string& text) {
    path = parse_path(text);
    if (!has_extension(path, ".gif")) return accept_board(text);
    render::require_giflib();
    system::OutputFile::check(*path);
  };
  return option;
}

std::optional<jobs::Destination> destination_of(const std::optional<std::filesystem::path>& output,
                                                std::optional<render::Scale> scale,
                                                const InputArguments& input) {
  if (scale && !has_extension(output, ".png")) {
    refuse("--scale needs -o FILE.png, or run -o FILE.gif");
  }
  if (scale && same_file(output, input_path(input))) {
    refuse("a scaled picture cannot be read back, so it may not replace the input");
  }
  if (!output) return std::nullopt;
  return jobs::Destination{*output, scale};
}

}  // namespace lanelife::cli
