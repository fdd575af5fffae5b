// Cells as lines of text.
#pragma once

#include <string>
#include <vector>

#include <lanelife/cell_set.hpp>

#include "camera.hpp"

namespace lanelife::cli {

/// Every live cell must be in the view. A dot that stands for many cells is lit if any is alive.
/// Where that would light most of the picture, only its denser half is lit.
std::vector<std::string> frame_lines(const CellSet& cells, const View& view);

}  // namespace lanelife::cli
