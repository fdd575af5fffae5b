// Works out from a sample of the rows whether they are a table, and how to read it.
#pragma once

#include "io/grid/grid.hpp"

namespace lanelife::io {

/// What the first rows show of a table.
struct TableShape {
  bool column_numbers = false;  ///< The first row is a heading, as pandas writes.
  bool index = false;           ///< Each row starts with its label.
  bool spells_dead = false;     ///< If not, an empty field is a dead cell.
  bool coordinates = false;
};

/// If not, the rows are a picture.
bool is_table(const Grid& grid);
/// Notes its guesses in `grid`, and fails if the table has no one meaning.
TableShape shape_of(Grid& grid);

}  // namespace lanelife::io
