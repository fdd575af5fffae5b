// Cells as dots, and as lines of text.
#pragma once

#include <string>
#include <vector>

#include <lanelife/cell_set.hpp>

#include "tools/cli/camera.hpp"

namespace lanelife::cli {

/// The live cells under each dot, row by row. A float has range enough for any scale.
using Counts = std::vector<float>;

/// Every live cell must be in the view.
Counts count_cells(const CellSet& cells, const View& view);

/// Every live cell must be in the view. A dot that stands for many cells is lit if any is alive.
/// Where that would light most of the picture, only its denser half is lit.
std::vector<std::string> frame_lines(const CellSet& cells, const View& view);

}  // namespace lanelife::cli
