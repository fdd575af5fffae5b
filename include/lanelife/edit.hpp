// Pasting, cropping and boolean operators, a word at a time.
//
// A source may share memory with the board that changes: the result is as if it were copied first.
// If one of these throws, no cell has changed.
#pragma once

#include <lanelife/export.h>
#include <lanelife/board.hpp>
#include <lanelife/geometry.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// What a cell becomes when a pattern's cell is pasted on it.
enum class PasteMode {
  copy,     ///< pattern
  bit_and,  ///< cell & pattern
  bit_or,   ///< cell | pattern
  bit_xor,  ///< cell ^ pattern
  and_not,  ///< cell & ~pattern
};

/// Puts the pattern's top left cell at `corner`. Throws unless all of it lands on the board.
void paste(ConstBoardView pattern, BoardView board, Point corner = {},
           PasteMode mode = PasteMode::copy);

/// A copy of the cells in `area`. Throws unless all of it is on the board.
Board cropped(ConstBoardView board, Box area);

/// Live cells die, and dead ones come alive.
void invert(BoardView board);

/// Cell by cell, in place. `-` is and-not. They throw if the sizes differ.
BoardView operator&=(BoardView board, ConstBoardView other);
BoardView operator|=(BoardView board, ConstBoardView other);
BoardView operator^=(BoardView board, ConstBoardView other);
BoardView operator-=(BoardView board, ConstBoardView other);

/// The same, as new boards.
Board operator&(ConstBoardView a, ConstBoardView b);
Board operator|(ConstBoardView a, ConstBoardView b);
Board operator^(ConstBoardView a, ConstBoardView b);
Board operator-(ConstBoardView a, ConstBoardView b);
Board operator~(ConstBoardView board);

}  // namespace lanelife
LANELIFE_END_EXPORTS
