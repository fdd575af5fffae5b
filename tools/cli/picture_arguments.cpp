#include "tools/cli/picture_arguments.hpp"

#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "render/picture_files.hpp"
#include "system/files.hpp"
#include "tools/common/command.hpp"

namespace lanelife::cli {
namespace {

bool read_positive(std::string_view text, auto& number) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc{} && stop == end && number > 0;
}

/// "4", "1/8" or "0.125".
render::Scale parse_scale(std::string_view text) {
  std::int64_t whole = 0;
  if (read_positive(text, whole)) return {.pixels = whole};
  if (text.starts_with("1/") && read_positive(text.substr(2), whole)) return {.cells = whole};
  if (double share = 0; read_positive(text, share) && 1e-9 <= share && share <= 1) {
    whole = std::llround(1 / share);
    if (share == 1 / static_cast<double>(whole)) return {.cells = whole};
  }
  refuse(fmt::format("expected a whole number or one over it, such as 4, 1/8 or 0.125, not '{}'",
                     text));
}

/// A GIF counts hundredths of a second in 16 bits, and browsers slow down anything under two.
std::chrono::milliseconds parse_delay(const std::string& text) {
  const std::uint64_t delay = parse_count(text);
  if (delay < 20 || delay > 655'350 || delay % 10 != 0) {
    refuse(fmt::format("expected a multiple of 10 from 20 to 655350, not '{}'", text));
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
