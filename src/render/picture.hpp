// Cells as grey pixels: which rectangle of a world is drawn, how many cells go into each of its
// dots, and their shades.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>

namespace lanelife::render {

/// The smallest window around the live cells of every frame so far. `earlier` is that of the last.
Box grown_window(const Bounds& bounds, std::optional<Box> earlier, std::optional<Box> live);

/// A window that is cut into dots, each a square of cells.
struct View {
  Box window;
  std::int64_t cells_per_dot = 1;  ///< Each way.

  [[nodiscard]] Size dots() const;
};

/// The fewest cells for each dot with which `cells` fit into `dots`.
std::int64_t cells_per_dot_to_fit(Size cells, Size dots);

/// Receives the number of live cells in each dot of a row. A float has range enough for any dot.
using CountSink = std::function<void(std::span<const float> counts)>;

/// Gives every row of dots, from the top. Cells outside the window are left out.
void count_cells(const CellSet& cells, const View& view, const CountSink& sink);
/// The same, for a board of the window's size.
void count_cells(ConstBoardView board, const View& view, const CountSink& sink);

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

  /// Gives the rows from the top. `cells` are as for count_cells().
  void draw(const auto& cells, const RowSink& sink) const {
    count_cells(cells, view_, shade_into(sink));
  }

 private:
  [[nodiscard]] CountSink shade_into(const RowSink& sink) const;

  View view_;
  std::int64_t pixels_per_dot_;
  Size size_;
};

}  // namespace lanelife::render
