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

float median(std::vector<float> counts) {
  const auto middle = counts.begin() + std::ssize(counts) / 2;
  std::ranges::nth_element(counts, middle);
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

Framing ScreenFitter::fit(std::optional<Box> live, Size screen) {
  const bool resized = std::exchange(screen_, screen) != screen;
  if (framing_ && !resized && (!live || framing_->view.window.contains(*live))) return *framing_;

  // With no room to grow, the window would jump at every generation.
  const Box cells = live.value_or(Box{});
  const Box wanted =
      window_around(bounds_, with_margin(cells, {cells.size().width / 4, cells.size().height / 4}));
  const Size size = wanted.size();
  const auto scale_in = [&](Style style) {
    return render::cells_per_dot_to_fit(size, dots_on(screen, style));
  };
  const Style style = style_.value_or(scale_in(Style::text) == 1     ? Style::text
                                      : scale_in(Style::blocks) == 1 ? Style::blocks
                                                                     : Style::braille);
  const Size dots = dots_on(screen, style);
  const std::int64_t scale = scale_in(style);
  const Size rest{spare_cells(size.width, dots.width, scale),
                  spare_cells(size.height, dots.height, scale)};
  return framing_.emplace(
      Framing{{window_around(bounds_, with_margin(wanted, rest)), scale}, style});
}

std::vector<std::string> frame_lines(const CellSet& cells, const Framing& framing) {
  const render::View& view = framing.view;
  const Size dots = view.dots();
  std::vector<float> counts;
  counts.reserve(dots.width * dots.height);
  render::count_cells(cells, view,
                      [&](auto row) { counts.insert(counts.end(), row.begin(), row.end()); });
  const float least_lit = view.cells_per_dot == 1 ? 1 : std::max(median(counts), 1.0F);
  const Size each = dots_per_character(framing.style);
  const auto character_at = [&](Point corner) {
    unsigned lit = 0;
    for (std::int64_t y = 0; y < std::min(each.height, dots.height - corner.y); ++y) {
      for (std::int64_t x = 0; x < std::min(each.width, dots.width - corner.x); ++x) {
        const float count = counts[(corner.y + y) * dots.width + corner.x + x];
        lit |= unsigned{count >= least_lit} << (y * each.width + x);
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
