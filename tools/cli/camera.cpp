#include "tools/cli/camera.hpp"

#include <algorithm>
#include <utility>

#include "board/storage.hpp"

namespace lanelife::cli {
namespace {

constexpr Size largest_paper{4096, 4096};

// A side can be 2^63 - 1 cells, so nothing here may add to one.
std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a - 1) / b + 1; }

Size dots_on(Size screen, Style style) {
  const Size each = dots_per_character(style);
  return {screen.width * each.width, screen.height * each.height};
}

std::int64_t scale_to_fit(Size cells, Size dots) {
  return std::max(divide_up(cells.width, dots.width), divide_up(cells.height, dots.height));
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
std::int64_t spare(std::int64_t cells, std::int64_t dots, std::int64_t scale) {
  return scale > INT64_MAX / dots ? 0 : dots * scale - cells;
}

}  // namespace

Size View::dots() const {
  return {divide_up(window.size().width, scale), divide_up(window.size().height, scale)};
}

Box Camera::across_the_world(Box box) const {
  const Box across = bounds_.size.width != 0 ? bounds_.box() : box;
  const Box down = bounds_.size.height != 0 ? bounds_.box() : box;
  return {across.left, down.top, across.right, down.bottom};
}

View Camera::on_screen(std::optional<Box> live, Size screen) {
  const bool resized = std::exchange(screen_, screen) != screen;
  if (view_ && !resized && (!live || view_->window.contains(*live))) return *view_;

  // With no room to grow, the view would jump at every generation.
  const Box cells = live.value_or(Box{});
  const Box wanted =
      across_the_world(with_margin(cells, {cells.size().width / 4, cells.size().height / 4}));
  const Size size = wanted.size();
  const auto fits = [&](Style style) { return scale_to_fit(size, dots_on(screen, style)) == 1; };
  const Style style = style_.value_or(fits(Style::text)     ? Style::text
                                      : fits(Style::blocks) ? Style::blocks
                                                            : Style::braille);
  const Size dots = dots_on(screen, style);
  const std::int64_t scale = scale_to_fit(size, dots);
  const Size rest{spare(size.width, dots.width, scale), spare(size.height, dots.height, scale)};
  return view_.emplace(View{across_the_world(with_margin(wanted, rest)), style, scale});
}

View Camera::on_paper(std::optional<Box> live) {
  if (view_ && !live) return *view_;
  const Box cells = across_the_world(live.value_or(Box{}));
  const Box window = view_ ? enclosing(view_->window, cells) : cells;
  return view_.emplace(
      View{window, style_.value_or(Style::text), scale_to_fit(window.size(), largest_paper)});
}

}  // namespace lanelife::cli
