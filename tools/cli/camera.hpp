// Which part of a world a frame shows, and how small.
#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/bounds.hpp>
#include <lanelife/geometry.hpp>

namespace lanelife::cli {

/// From the coarsest to the finest.
enum class Style { text, blocks, braille };

constexpr Size dots_per_character(Style style) {
  return style == Style::text ? Size{1, 1} : style == Style::blocks ? Size{1, 2} : Size{2, 4};
}

struct View {
  Box window;
  Style style = Style::text;
  std::int64_t scale = 1;  ///< A dot stands for this many cells each way.

  [[nodiscard]] Size dots() const;
};

/// Shows all of a finite side, and along an endless one all the live cells.
class Camera {
 public:
  /// With no style, it takes the coarsest in which each cell has a dot, or else braille.
  Camera(const Bounds& bounds, std::optional<Style> style) : bounds_(bounds), style_(style) {}

  /// Fills a screen of characters, and holds still until the cells leave it or its size changes.
  View on_screen(std::optional<Box> live, Size screen);
  /// No more than the cells have covered so far, and scaled only if that is vast.
  View on_paper(std::optional<Box> live);

 private:
  /// `box` along the endless sides, and the world along the others.
  [[nodiscard]] Box across_the_world(Box box) const;

  Bounds bounds_;
  std::optional<Style> style_;
  std::optional<View> view_;
  Size screen_;
};

}  // namespace lanelife::cli
