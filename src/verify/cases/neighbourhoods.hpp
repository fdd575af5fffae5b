// Boards on which cells meet all 512 neighbourhoods.
//
// Columns take three colours in turn, and so do rows. Any 3x3 block then has each of the nine pairs
// of colours once, so nine bits can set its cells in every way:
//
//   0 1 2 0 1 2 0
//   3 4 5 3 4 5 3      which bit sets each cell
//   6 7 8 6 7 8 6
//   0 1 2 0 1 2 0
//
// If a side is not a multiple of three, the colours break in one place, and the two lines beside it
// see fewer. `start` is where the colours start, and so moves that place. Cells are also flipped by
// noise, which keeps all 512, and catches a kernel that reads the cell three away by mistake.
#pragma once

#include <cstdint>

#include <lanelife/board.hpp>

namespace lanelife::verify {

/// Over the 512 values of `bits`, each cell of a torus sees every neighbourhood.
Board one_neighbourhood_each(Size size, unsigned bits, Point start, std::uint64_t seed);

/// The size of the area that neighbourhoods_in_area() fills.
inline constexpr Size neighbourhood_area{48, 34};

/// A soup in which an area at the left, from row `top`, holds every neighbourhood.
Board neighbourhoods_in_area(Size size, std::int64_t top, std::uint64_t seed);

/// The least length of a column, or of a row, for the next two functions.
inline constexpr std::int64_t neighbourhood_length = 512 + 2;

/// Each column sees every neighbourhood somewhere down its length.
Board neighbourhoods_down_columns(Size size, std::int64_t start, std::uint64_t seed);
/// Each row sees every neighbourhood somewhere along its length.
Board neighbourhoods_along_rows(Size size, std::int64_t start, std::uint64_t seed);

}  // namespace lanelife::verify
