#include "tools/cli/output_arguments.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "render/picture_files.hpp"
#include "system/files.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"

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

std::string parse_format(std::string text) {
  std::ranges::transform(text, text.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  if (text == "apg" || text == "apgcode") return "apg";
  if (text == "gif") render::require_giflib();
  if ((text == "gif" || !io::is_text(io::format_named(text))) && output_is_screen()) {
    refuse(text + " is not text, so redirect it");
  }
  return text;
}

}  // namespace

std::vector<Option> with_output_options(OutputArguments& arguments, std::vector<Option> options) {
  options.insert(
      std::ranges::find(options, "-o,--output", &Option::names) + 1,
      {{"--output-format", "NAME", "What -o - writes, named as its extension is (default: rle)",
        store(arguments.format, parse_format)},
       {"--scale", "S", "Draw a picture with S pixels a cell, such as 4, or 1/8 to shade",
        store(arguments.scale, parse_scale)},
       {"--window", "X,Y,WxH", "Draw a picture of only these cells, from the left and top",
        store(arguments.window, parse_window)}});
  return options;
}

Option delay_option(std::optional<std::chrono::milliseconds>& delay) {
  return {"--delay", "MS", "Milliseconds for each frame of a GIF (default: 50)",
          store(delay, parse_delay)};
}

Option output_or_gif_option(std::optional<std::filesystem::path>& path) {
  Option option = output_option(path);
  option.help =
      "Save as .rle, .mc, .cells, .lif, .pbm, .png, .npy [.gz], .apg or .gif; - is standard output";
  option.accept = [&path, accept_board = option.accept](const std::string& text) {
    path = parse_path(text);
    if (!has_extension(path, ".gif")) return accept_board(text);
    render::require_giflib();
    system::OutputFile::check(*path);
  };
  return option;
}

bool writes(const std::string& format, const std::optional<std::filesystem::path>& output,
            const OutputArguments& arguments) {
  if (output == standard_output) return arguments.format == format;
  if (arguments.format) refuse("--output-format needs -o -; a file's extension gives its format");
  return has_extension(output, "." + format);
}

std::optional<jobs::Destination> destination_of(const std::optional<std::filesystem::path>& output,
                                                const OutputArguments& arguments,
                                                const InputArguments& input) {
  if (writes("gif", output, arguments)) refuse("only run makes a GIF");
  if (arguments.is_picture() && !writes("png", output, arguments)) {
    refuse(std::string(arguments.scale ? "--scale" : "--window") +
           " needs -o FILE.png, or run -o FILE.gif");
  }
  if (arguments.is_picture() && same_file(output, input_path(input))) {
    refuse("a scaled picture cannot be read back, so it may not replace the input");
  }
  if (!output) return std::nullopt;
  jobs::Destination destination{*output, arguments.scale, arguments.window};
  destination.is_apgcode = writes("apg", output, arguments);
  if (output == standard_output && !destination.is_apgcode)
    destination.format = io::format_named(arguments.format.value_or("rle"));
  if (arguments.window && !arguments.scale)
    destination.scale = render::default_scale(arguments.window->size());
  return destination;
}

}  // namespace lanelife::cli
