// Text with no header of its own, as docs/formats.md defines it:
//
//   grid = {comment | title} [size line] (picture | table | coordinates)
//
// grid.cpp reads what is above the rows, text_picture.cpp a picture, and table.cpp the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/grid/cell_symbols.hpp"
#include "io/parsed_pattern.hpp"
#include "io/stream/input.hpp"

namespace lanelife::io {

/// What may stand between the fields of a table.
inline constexpr std::string_view field_separators = ",; \t";

/// The bytes of the blank that comes next, or 0. A forum's closing tag counts as one.
std::size_t blank_length(Input& input);

/// What the readers of pictures and tables share.
struct Grid {
  Grid(Input& file, const ReadSettings& settings);

  /// Reads the line with its break if it is a comment, and says whether it was.
  bool skip_comment();
  /// Adds to the one warning about the file, unless the caller named its format.
  void guess(Location where, const std::string& choice);
  /// Fails unless there is no size line, or it gives the size of `parsed`.
  void check_size_line() const;

  Input& input;
  const ReadSettings& options;
  CellSymbols symbols;
  ParsedPattern parsed{.size_is_measured = true};

  bool has_rows_of_numbers = false;  ///< Then '#' is no cell, and always starts a comment.
  std::string sample;                ///< The first rows without comments. The last may be cut.
  std::string heading;               ///< The title just above the rows.
  std::int64_t empty_rows = 0;       ///< Lines of only separators just above the rows.
  std::vector<std::int64_t> stated;  ///< The numbers of the size line.
  Location heading_at;
  Location stated_at;
  std::string guesses;
  Location guessed_at;
};

/// For the heading "x,y", false; for "y,x" or "row,column", true; and otherwise nothing.
std::optional<bool> names_y_first(std::string_view heading);

/// Each gives `grid.parsed` its cells.
void read_table(Grid& grid);
void read_text_picture(Grid& grid);

}  // namespace lanelife::io
