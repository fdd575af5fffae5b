// Cells as grey pixels.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include <lanelife/cell_set.hpp>

#include "tools/cli/camera.hpp"

namespace lanelife::cli {

/// So many pixels for so many cells, each way. One of the two is 1.
struct Scale {
  std::int64_t pixels = 1;
  std::int64_t cells = 1;
};

/// "4", "1/8" or "0.125".
Scale parse_scale(std::string_view text);
/// Makes the longer side about 512 pixels, unless a cell would be huge.
Scale default_scale(Size cells);

/// A window at a scale. Black is alive, and a pixel of many cells is shaded by their density.
class Picture {
 public:
  using RowSink = std::function<void(std::span<const std::uint8_t> greys)>;

  /// Throws if a side would pass 65535 pixels, or drawing would pass the memory limit.
  Picture(Box window, Scale scale, std::uint64_t max_memory);

  [[nodiscard]] Size size() const { return size_; }
  /// If not, each pixel is 0 or 255.
  [[nodiscard]] bool shaded() const { return view_.scale > 1; }

  /// Gives the rows from the top. Every live cell must be in the window.
  void draw(const CellSet& cells, const RowSink& sink) const;

 private:
  View view_;
  std::int64_t pixels_per_dot_;
  Size size_;
};

}  // namespace lanelife::cli
