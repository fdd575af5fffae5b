#include "render/picture.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <lanelife/error.hpp>

namespace lanelife::render {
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

}  // namespace

Scale default_scale(Size cells) {
  constexpr std::int64_t wanted_side = 512;
  constexpr std::int64_t largest_cell = 16;
  const std::int64_t side = std::max(cells.width, cells.height);
  if (side <= wanted_side) return {.pixels = std::min(wanted_side / side, largest_cell)};
  return {.cells = (side - 1) / wanted_side + 1};
}

Picture::Picture(Box window, Scale scale)
    : view_{window, scale.cells}, pixels_per_dot_(scale.pixels) {
  const Size dots = view_.dots();
  if (std::max(dots.width, dots.height) > longest_side / scale.pixels) {
    throw Error(ErrorCode::invalid_argument,
                "a picture of " + to_string(window.size()) + " cells would be over " +
                    std::to_string(longest_side) + " pixels a side; lower --scale");
  }
  size_ = {dots.width * scale.pixels, dots.height * scale.pixels};
}

CountSink Picture::shade_into(const RowSink& sink) const {
  return [this, &sink, y = std::int64_t{0},
          greys = std::vector<std::uint8_t>(size_.width)](std::span<const float> counts) mutable {
    // The last dot of a side may have fewer cells than the others.
    const auto cells_along = [&](std::int64_t side, std::int64_t dot) {
      return static_cast<double>(std::min(view_.cells_per_dot, side - dot * view_.cells_per_dot));
    };
    const Size window = view_.window.size();
    for (std::int64_t x = 0; x < std::ssize(counts); ++x) {
      const double area = cells_along(window.width, x) * cells_along(window.height, y);
      std::fill_n(greys.begin() + x * pixels_per_dot_, pixels_per_dot_, grey_of(counts[x], area));
    }
    for (std::int64_t copy = 0; copy < pixels_per_dot_; ++copy) sink(greys);
    ++y;
  };
}

void Picture::draw(const CellSet& cells, const RowSink& sink) const {
  count_cells(cells, view_, shade_into(sink));
}

void Picture::draw(ConstBoardView board, const RowSink& sink) const {
  count_cells(board, view_, shade_into(sink));
}

}  // namespace lanelife::render
