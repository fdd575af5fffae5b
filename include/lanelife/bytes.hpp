// Between a byte for each cell, which most programs have, and packed boards.
//
// Cell (x, y) is byte y * stride + x. Both functions throw if the stride is less than the width or
// the bytes end before the last row does. They touch nothing between the rows of either side.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <lanelife/export.h>
#include <lanelife/board.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// Sets every cell of `board`. Any byte but 0 is alive.
void pack_bytes(std::span<const std::uint8_t> bytes, std::size_t stride, BoardView board);

/// Writes 1 for each live cell and 0 for each dead one.
void unpack_bytes(ConstBoardView board, std::span<std::uint8_t> bytes, std::size_t stride);

}  // namespace lanelife
LANELIFE_END_EXPORTS
