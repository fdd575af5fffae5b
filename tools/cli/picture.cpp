#include "tools/cli/picture.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include <fmt/core.h>

#include "runtime/memory.hpp"
#include "tools/cli/frame.hpp"
#include "tools/common/command.hpp"

namespace lanelife::cli {
namespace {

constexpr std::int64_t longest_side = 65535;  // GIF's limit.

/// The square root sets ash, at 3%, apart from emptiness, and the floor keeps a lone glider in
/// sight.
std::uint8_t grey_of(double alive, double cells) {
  constexpr double faintest = 0.125;
  if (alive == 0) return 255;
  const double darkness = std::clamp(std::sqrt(alive / cells), faintest, 1.0);
  return static_cast<std::uint8_t>(std::lround(255 * (1 - darkness)));
}

bool read_number(std::string_view text, auto& number) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc{} && stop == end && number > 0;
}

}  // namespace

Scale parse_scale(std::string_view text) {
  std::int64_t whole = 0;
  if (read_number(text, whole)) return {.pixels = whole};
  if (text.starts_with("1/") && read_number(text.substr(2), whole)) return {.cells = whole};
  if (double share = 0; read_number(text, share) && 1e-9 <= share && share <= 1) {
    whole = std::llround(1 / share);
    if (share == 1 / static_cast<double>(whole)) return {.cells = whole};
  }
  refuse(fmt::format("expected a whole number or one over it, such as 4, 1/8 or 0.125, not '{}'",
                     text));
}

Scale default_scale(Size cells) {
  constexpr std::int64_t wanted_side = 512;
  constexpr std::int64_t largest_cell = 16;
  const std::int64_t side = std::max(cells.width, cells.height);
  if (side <= wanted_side) return {.pixels = std::min(wanted_side / side, largest_cell)};
  return {.cells = (side - 1) / wanted_side + 1};
}

Picture::Picture(Box window, Scale scale, std::uint64_t max_memory)
    : view_{.window = window, .scale = scale.cells}, pixels_per_dot_(scale.pixels) {
  const Size dots = view_.dots();
  if (std::max(dots.width, dots.height) > longest_side / scale.pixels) {
    refuse(fmt::format("a picture of {} cells would be over {} pixels a side; lower --scale",
                       to_string(window.size()), longest_side));
  }
  runtime::require_memory(dots.width * dots.height * sizeof(Counts::value_type), max_memory,
                          "the picture");
  size_ = {dots.width * scale.pixels, dots.height * scale.pixels};
}

void Picture::draw(const CellSet& cells, const RowSink& sink) const {
  const Counts counts = count_cells(cells, view_);
  const Size dots = view_.dots();
  const Size window = view_.window.size();
  // The last dot of a side may have fewer cells than the others.
  const auto cells_along = [&](std::int64_t side, std::int64_t dot) {
    return static_cast<double>(std::min(view_.scale, side - dot * view_.scale));
  };
  std::vector<std::uint8_t> row(size_.width);
  for (std::int64_t y = 0; y < dots.height; ++y) {
    for (std::int64_t x = 0; x < dots.width; ++x) {
      const double area = cells_along(window.width, x) * cells_along(window.height, y);
      std::fill_n(row.begin() + x * pixels_per_dot_, pixels_per_dot_,
                  grey_of(counts[y * dots.width + x], area));
    }
    for (std::int64_t copy = 0; copy < pixels_per_dot_; ++copy) sink(row);
  }
}

}  // namespace lanelife::cli
