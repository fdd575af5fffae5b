// Text with no header of its own, as docs/formats.md defines it:
//
//   grid = {comment | title} [size line] (picture | table | coordinates)
//
// grid.cpp reads what is above the rows, plaintext.cpp a picture, and table.cpp the other two.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/parsed_pattern.hpp"
#include "io/stream/input.hpp"

namespace lanelife::io {

/// What may stand between the fields of a table.
inline constexpr std::string_view field_separators = ",; \t";

/// The bytes of the blank that comes next, or 0. A forum's closing tag counts as one.
std::size_t blank_length(Input& input);

/// The value of "12", "12.0" or "1.2e+01", unless it is a fraction or beyond max_coordinate.
std::optional<std::int64_t> whole_number(std::string_view field);

/// Which symbols are alive: the usual ones, or those that the caller chose.
class CellSymbols {
 public:
  enum class Kind : char { unknown, dead, live };

  explicit CellSymbols(const Interpretation& interpretation)
      : chosen_(interpretation.live_symbols().value_or("")) {}

  /// Empty for the usual symbols.
  [[nodiscard]] const std::string& chosen() const { return chosen_; }
  /// `symbol` is a character, or a field of a table.
  [[nodiscard]] Kind kind_of(std::string_view symbol) const;
  [[nodiscard]] bool was_used(char symbol) const { return used_.at(symbol) != Kind::unknown; }

  /// Says whether a cell is alive. Fails if the symbol is unknown, or is ambiguous beside an
  /// earlier one.
  bool use(std::string_view symbol, const Input& input, Location where) {
    const auto byte = static_cast<unsigned char>(symbol.front());
    const bool known = symbol.size() == 1 && byte < used_.size() && used_[byte] != Kind::unknown;
    return (known ? used_[byte] : check(symbol, input, where)) == Kind::live;
  }

 private:
  Kind check(std::string_view symbol, const Input& input, Location where);

  std::string chosen_;
  std::string dead_;              // The one other symbol, beside those that were chosen.
  std::array<Kind, 128> used_{};  // The ASCII symbols so far.
};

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

bool is_table(const Grid& grid);
/// Each gives `grid.parsed` its cells.
void read_table(Grid& grid);
void read_picture(Grid& grid);

}  // namespace lanelife::io
