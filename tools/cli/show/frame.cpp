#include "tools/cli/show/frame.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "rule/bounds.hpp"

namespace lanelife::cli {
namespace {

constexpr Size dots_per_character(Style style) {
  return style == Style::text ? Size{1, 1} : style == Style::blocks ? Size{1, 2} : Size{2, 4};
}

Size dots_on(Size screen, Style style) {
  const Size each = dots_per_character(style);
  return {screen.width * each.width, screen.height * each.height};
}

/// The range with `before` and `after` more at its ends, as far as the coordinates go.
std::pair<std::int64_t, std::int64_t> widened(std::int64_t first, std::int64_t last,
                                              std::int64_t before, std::int64_t after) {
  return {first - std::min(before, first + max_coordinate),
          last + std::min(after, max_coordinate - last)};
}

Box with_margin(Box box, Size extra) {
  const auto [left, right] =
      widened(box.left, box.right, extra.width / 2, extra.width - extra.width / 2);
  const auto [top, bottom] =
      widened(box.top, box.bottom, extra.height / 2, extra.height - extra.height / 2);
  return {left, top, right, bottom};
}

/// How many more cells than `cells` the dots have room for.
std::int64_t spare_cells(std::int64_t cells, std::int64_t dots, std::int64_t scale) {
  return scale > INT64_MAX / dots ? 0 : dots * scale - cells;
}

/// The range of `length` around `centre`, moved or cut to lie from `first` to `last`.
std::pair<std::int64_t, std::int64_t> range_around(std::int64_t centre, std::int64_t length,
                                                   std::int64_t first, std::int64_t last) {
  const std::int64_t start = std::max(first, std::min(centre - length / 2, last - length + 1));
  return {start, std::min(start + length - 1, last)};
}

Point centre_of(Box box) {
  return box.corner() + Point{box.size().width / 2, box.size().height / 2};
}

/// Leaves room for the cells of the largest screen in 62 bits.
constexpr std::int64_t most_cells_per_dot = std::int64_t{1} << 42;

std::uint8_t median(std::vector<std::uint8_t> shades) {
  const auto middle = shades.begin() + std::ssize(shades) / 2;
  std::ranges::nth_element(shades, middle);
  return *middle;
}

// A character's dots are numbered in reading order. Unicode numbers those of braille otherwise:
//
//   0 1      0 3
//   2 3  ->  1 4
//   4 5      2 5
//   6 7      6 7
void append_braille(std::string& line, unsigned dots) {
  constexpr std::array<unsigned, 8> places{0, 3, 1, 4, 2, 5, 6, 7};
  unsigned code = 0;
  for (unsigned dot = 0; dot < places.size(); ++dot) code |= (dots >> dot & 1) << places.at(dot);
  // U+2800 + code, in UTF-8.
  line += {'\xE2', static_cast<char>(0xA0 | code >> 6), static_cast<char>(0x80 | (code & 0x3F))};
}

void append_character(std::string& line, Style style, unsigned dots) {
  constexpr std::array<std::string_view, 4> blocks{" ", "▀", "▄", "█"};
  if (style == Style::text) {
    line += dots != 0 ? '#' : '.';
  } else if (style == Style::blocks || dots == 0) {  // Some fonts draw empty braille as rings.
    line += blocks.at(dots);
  } else {
    append_braille(line, dots);
  }
}

}  // namespace

Framing ScreenFitter::fit(const Universe& universe, Size screen) {
  const bool resized = std::exchange(screen_, screen) != screen;
  if (centre_) {
    frame_centre();
    return *framing_;
  }
  if (given_) return framing_.emplace(fitted(*given_));
  const std::optional<Box> live = universe.bounding_box();
  if (framing_ && !resized && (!live || framing_->view.window.contains(*live))) return *framing_;

  // With no room to grow, the window would jump at every generation.
  const Box cells = live.value_or(Box{});
  const Box wanted =
      window_around(bounds_, with_margin(cells, {cells.size().width / 4, cells.size().height / 4}));
  Framing framing = fitted(wanted);
  const Size dots = dots_on(screen, framing.style);
  const Size rest{spare_cells(wanted.size().width, dots.width, framing.view.cells_per_dot),
                  spare_cells(wanted.size().height, dots.height, framing.view.cells_per_dot)};
  framing.view.window = window_around(bounds_, with_margin(wanted, rest));
  return framing_.emplace(framing);
}

Framing ScreenFitter::fitted(Box wanted) const {
  const auto scale_in = [&](Style style) {
    return render::cells_per_dot_to_fit(wanted.size(), dots_on(screen_, style));
  };
  const Style style = style_.value_or(scale_in(Style::text) == 1     ? Style::text
                                      : scale_in(Style::blocks) == 1 ? Style::blocks
                                                                     : Style::braille);
  return {{wanted, scale_in(style)}, style};
}

void ScreenFitter::frame_centre() {
  render::View& view = framing_->view;
  const Size dots = dots_on(screen_, framing_->style);
  const Box world = bounds_.box();
  const auto [left, right] =
      range_around(centre_->x, dots.width * view.cells_per_dot, world.left, world.right);
  const auto [top, bottom] =
      range_around(centre_->y, dots.height * view.cells_per_dot, world.top, world.bottom);
  view.window = {left, top, right, bottom};
  centre_ = centre_of(view.window);
}

void ScreenFitter::hold_still() {
  centre_ = centre_of(framing_->view.window);
  framing_->view.cells_per_dot = std::min(framing_->view.cells_per_dot, most_cells_per_dot);
}

void ScreenFitter::pan(Point direction) {
  hold_still();
  const Size dots = dots_on(screen_, framing_->style);
  const auto quarter = [&](std::int64_t side) {
    return (side + 3) / 4 * framing_->view.cells_per_dot;
  };
  centre_ = *centre_ + Point{direction.x * quarter(dots.width), direction.y * quarter(dots.height)};
}

// Unless the style was given, zooming goes through the styles while each cell has a dot.
void ScreenFitter::zoom_in() {
  hold_still();
  auto& [view, style] = *framing_;
  if (view.cells_per_dot > 1) {
    view.cells_per_dot /= 2;
  } else if (!style_) {
    style = style == Style::braille ? Style::blocks : Style::text;
  }
}

void ScreenFitter::zoom_out() {
  hold_still();
  auto& [view, style] = *framing_;
  if (!style_ && style != Style::braille) {
    style = style == Style::text ? Style::blocks : Style::braille;
  } else {
    view.cells_per_dot = std::min(2 * view.cells_per_dot, most_cells_per_dot);
  }
}

void ScreenFitter::follow_cells() {
  given_.reset();
  centre_.reset();
  screen_ = {};  // So that the next fit() starts afresh.
}

std::vector<std::string> frame_lines(const Universe& universe, const Framing& framing) {
  const render::View& view = framing.view;
  const Size dots = view.dots();
  std::vector<std::uint8_t> shades(dots.width * dots.height);
  universe.density(view.window.corner(), dots, view.cells_per_dot, shades, dots.width);
  const int least_lit = view.cells_per_dot == 1 ? 1 : std::max<int>(median(shades), 1);
  const Size each = dots_per_character(framing.style);
  const auto character_at = [&](Point corner) {
    unsigned lit = 0;
    for (std::int64_t y = 0; y < std::min(each.height, dots.height - corner.y); ++y) {
      for (std::int64_t x = 0; x < std::min(each.width, dots.width - corner.x); ++x) {
        const int shade = shades[(corner.y + y) * dots.width + corner.x + x];
        lit |= unsigned{shade >= least_lit} << (y * each.width + x);
      }
    }
    return lit;
  };

  std::vector<std::string> lines;
  for (std::int64_t y = 0; y < dots.height; y += each.height) {
    std::string& line = lines.emplace_back();
    for (std::int64_t x = 0; x < dots.width; x += each.width) {
      append_character(line, framing.style, character_at({x, y}));
    }
  }
  return lines;
}

}  // namespace lanelife::cli
