// Cells as grey pixels.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include <lanelife/cell_set.hpp>

#include "render/window.hpp"

namespace lanelife::render {

/// So many pixels for so many cells, each way. One of the two is 1.
struct Scale {
  std::int64_t pixels = 1;
  std::int64_t cells = 1;
};

/// Makes the longer side about 512 pixels, unless a cell would be huge.
Scale default_scale(Size cells);

/// A window at a scale. Black is alive, and a pixel of many cells is shaded by their density.
class Picture {
 public:
  using RowSink = std::function<void(std::span<const std::uint8_t> greys)>;

  /// Throws if a side would pass 65535 pixels.
  Picture(Box window, Scale scale);

  [[nodiscard]] Size size() const { return size_; }
  /// If not, each pixel is 0 or 255.
  [[nodiscard]] bool shaded() const { return view_.cells_per_dot > 1; }

  /// Gives the rows from the top. Every live cell must be in the window.
  void draw(const CellSet& cells, const RowSink& sink) const;
  /// The same, for a board of the window's size.
  void draw(ConstBoardView board, const RowSink& sink) const;

 private:
  [[nodiscard]] CountSink shade_into(const RowSink& sink) const;

  View view_;
  std::int64_t pixels_per_dot_;
  Size size_;
};

}  // namespace lanelife::render
