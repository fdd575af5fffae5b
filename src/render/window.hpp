// Which rectangle of a world is drawn, and how many cells go into each of its dots.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>

namespace lanelife::render {

/// The smallest window around the live cells of every frame so far.
class GrowingWindow {
 public:
  explicit GrowingWindow(const Bounds& bounds) : bounds_(bounds) {}

  /// Returns the window, with this frame's live cells in it.
  Box include(std::optional<Box> live);

 private:
  Bounds bounds_;
  std::optional<Box> window_;
};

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

/// Gives every row of dots, from the top. Every live cell must be in the window.
void count_cells(const CellSet& cells, const View& view, const CountSink& sink);
/// The same, for a board of the window's size.
void count_cells(ConstBoardView board, const View& view, const CountSink& sink);

}  // namespace lanelife::render
