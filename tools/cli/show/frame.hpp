// Cells as lines of text, and the choice of a window that fits the screen.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lanelife/universe.hpp>

#include "render/picture.hpp"

namespace lanelife::cli {

/// From the coarsest to the finest.
enum class Style { text, blocks, braille };

struct Framing {
  render::View view;
  Style style = Style::text;
};

/// Fits all of a finite side, and along an endless one all the live cells, to a screen. Once the
/// user has panned or zoomed, the window stays where it is put.
class ScreenFitter {
 public:
  /// With no style, it takes the coarsest in which each cell has a dot, or else braille. It starts
  /// with `window` if there is one.
  ScreenFitter(const Bounds& bounds, std::optional<Style> style, std::optional<Box> window)
      : bounds_(bounds), style_(style), given_(window) {}

  /// `screen` is in characters. The result changes only when that does, or the cells leave it.
  Framing fit(const Universe& universe, Size screen);

  /// These three follow a call of fit(). A pan goes a quarter of the screen for each unit.
  void pan(Point direction);
  void zoom_in();
  void zoom_out();
  /// Goes back to following the cells.
  void follow_cells();
  [[nodiscard]] bool follows_cells() const { return !given_ && !centre_; }

 private:
  [[nodiscard]] Framing fitted(Box wanted) const;
  /// From here on the window is put around `centre_`.
  void hold_still();
  void frame_centre();

  Bounds bounds_;
  std::optional<Style> style_;
  std::optional<Box> given_;
  std::optional<Point> centre_;
  std::optional<Framing> framing_;
  Size screen_;
};

/// A dot that stands for many cells is lit if any is alive. Where that would light most of the
/// picture, only its denser half is lit.
std::vector<std::string> frame_lines(const Universe& universe, const Framing& framing);

}  // namespace lanelife::cli
