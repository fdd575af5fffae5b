// Mirror images and quarter turns, as they look with y growing downward.
#pragma once

#include <lanelife/export.h>
#include <lanelife/board.hpp>
#include <lanelife/cell_set.hpp>
#include <lanelife/geometry.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// The sides that change places.
enum class Flip { left_right, top_bottom };

Board flipped(ConstBoardView board, Flip flip);
/// Cell (x, y) becomes cell (y, x).
Board transposed(ConstBoardView board);
/// Clockwise, or the other way for a negative count.
Board turned(ConstBoardView board, int quarter_turns = 1);

/// The same for a pattern, whose bounding box keeps its top left corner. They throw if a cell would
/// pass max_coordinate.
CellSet flipped(const CellSet& cells, Flip flip);
CellSet transposed(const CellSet& cells);
CellSet turned(const CellSet& cells, int quarter_turns = 1);

/// A cyclic shift, and another name for rotated(): cell p of the result is cell p + offset of
/// `board`.
inline Board rolled(ConstBoardView board, Point offset) { return rotated(board, offset); }

}  // namespace lanelife
LANELIFE_END_EXPORTS
