#include "render/picture.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>
#include <vector>

#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "rule/bounds.hpp"

namespace lanelife::render {
namespace {

// A side can be 2^63 - 1 cells, so nothing here may add to one.
std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a - 1) / b + 1; }

/// Calls visit(dot, first, length) for each dot's part of a range of cells.
void split_among_dots(std::int64_t first, std::int64_t length, std::int64_t scale,
                      const auto& visit) {
  std::int64_t dot = first / scale;
  for (std::int64_t room = scale - first % scale; length > 0; room = scale) {
    const std::int64_t part = std::min(length, room);
    visit(dot++, first, part);
    first += part;
    length -= part;
  }
}

std::int64_t population_of(const std::uint64_t* row, std::int64_t first, std::int64_t length) {
  std::int64_t alive = 0;
  for (std::int64_t done = 0; done < length; done += 64) {
    alive +=
        bits::population(bits::read(row, first + done, std::min<std::int64_t>(64, length - done)));
  }
  return alive;
}

/// Holds one row of dots at a time, and passes each on when a later one is asked for.
class DotRows {
 public:
  DotRows(const View& view, const CountSink& sink) : counts_(view.dots().width), sink_(sink) {}

  float* advance_to(std::int64_t row) {
    for (; row_ < row; ++row_) {
      sink_(counts_);
      std::ranges::fill(counts_, 0.0F);
    }
    return counts_.data();
  }

 private:
  std::vector<float> counts_;
  const CountSink& sink_;
  std::int64_t row_ = 0;
};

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

Box grown_window(const Bounds& bounds, std::optional<Box> earlier, std::optional<Box> live) {
  return earlier ? enclosing(*earlier, live.value_or(*earlier)) : window_around(bounds, live);
}

Size View::dots() const {
  const auto [width, height] = window.size();
  return {divide_up(width, cells_per_dot), divide_up(height, cells_per_dot)};
}

std::int64_t cells_per_dot_to_fit(Size cells, Size dots) {
  return std::max(divide_up(cells.width, dots.width), divide_up(cells.height, dots.height));
}

void count_cells(ConstBoardView board, const View& view, const CountSink& sink) {
  DotRows rows(view, sink);
  for (std::int64_t y = 0; y < board.height(); ++y) {
    float* row = rows.advance_to(y / view.cells_per_dot);
    split_among_dots(0, board.width(), view.cells_per_dot, [&](auto dot, auto first, auto length) {
      row[dot] += static_cast<float>(population_of(board.row(y), first, length));
    });
  }
  rows.advance_to(view.dots().height);
}

void count_cells(const CellSet& cells, const View& view, const CountSink& sink) {
  // A large soup has ten times as many runs as words.
  if (const auto board = cells.view(view.window)) return count_cells(*board, view, sink);
  DotRows rows(view, sink);
  cells.for_each_run([&](Point start, std::int64_t run) {
    const Box part = overlap(Box::at(start, {run, 1}), view.window);
    if (is_empty(part)) return;
    const Point within = part.corner() - view.window.corner();
    float* row = rows.advance_to(within.y / view.cells_per_dot);
    split_among_dots(
        within.x, part.size().width, view.cells_per_dot,
        [&](auto dot, auto /*first*/, auto length) { row[dot] += static_cast<float>(length); });
  });
  rows.advance_to(view.dots().height);
}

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

}  // namespace lanelife::render
