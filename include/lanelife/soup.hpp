#pragma once

#include <cstdint>

#include <lanelife/export.h>
#include <lanelife/board.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

struct SoupOptions {
  double density = 0.5;  ///< The chance that a cell is alive, from 0 to 1.
  std::uint64_t seed = 0;
  std::uint64_t index = 0;  ///< Which of the seed's soups.
};

/// A random board. Each cell depends only on the options and its position, on every machine and in
/// every release; docs/library.md gives the function.
Board soup(Size size, const SoupOptions& options = {});

/// The same cells, written over a board that exists.
void fill_soup(BoardView board, const SoupOptions& options = {});

}  // namespace lanelife
LANELIFE_END_EXPORTS
