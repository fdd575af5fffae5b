// Cells as lines of text, and the choice of a window that fits the screen.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/picture.hpp"

namespace lanelife::cli {

/// From the coarsest to the finest.
enum class Style { text, blocks, braille };

struct Framing {
  render::View view;
  Style style = Style::text;
};

/// Fits all of a finite side, and along an endless one all the live cells, to a screen.
class ScreenFitter {
 public:
  /// With no style, it takes the coarsest in which each cell has a dot, or else braille.
  ScreenFitter(const Bounds& bounds, std::optional<Style> style) : bounds_(bounds), style_(style) {}

  /// `screen` is in characters. The result changes only when that does, or the cells leave it.
  Framing fit(std::optional<Box> live, Size screen);

 private:
  Bounds bounds_;
  std::optional<Style> style_;
  std::optional<Framing> framing_;
  Size screen_;
};

/// Every live cell must be in the window. A dot that stands for many cells is lit if any is alive.
/// Where that would light most of the picture, only its denser half is lit.
std::vector<std::string> frame_lines(const CellSet& cells, const Framing& framing);

}  // namespace lanelife::cli
