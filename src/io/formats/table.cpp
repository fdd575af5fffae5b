// Rows of fields, which are either the cells of a grid or the coordinates of live cells:
//
//   0 1 0    ,0,1,2     ,X,      [[0, 1, 0],     x,y    (1, 0)
//   0 0 1    0,0,1,0    ,,X       [0, 0, 1],     1,0    (2, 1)
//   1 1 1    1,0,0,1    X,X,X     [1, 1, 1]]     2,1    (0, 2)
#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "io/collectors.hpp"
#include "io/formats/grid.hpp"
#include "io/stream/text.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

bool is_bracketed(const Grid& grid) {
  const std::string_view first = trim_start(grid.sample).substr(0, 1);
  return has_any_of(first, "[({") && !has_any_of(first, grid.symbols.chosen());
}

/// What ends a field even if it is empty. A comma is a decimal point where another does that.
std::string_view delimiters_of(const Grid& grid) {
  if (is_bracketed(grid)) return ",;";
  std::string_view rows = grid.sample;
  const std::string_view first = trim(take_line(rows), field_separators);
  if (has_any_of(first, ";")) return ";";
  if (has_any_of(first, "\t") && first.find(",\t") == std::string_view::npos) return "\t";
  return has_any_of(grid.sample, ",;") ? ",;" : "\t";
}

/// Splits text into rows and fields. A row is a line, or else an innermost pair of brackets.
class TableScanner {
 public:
  enum class Token { field, end_of_row, empty_line, end_of_file };

  /// Comments go to `comments`, and there must be none if that is null.
  TableScanner(Input& input, const Grid& grid, Grid* comments)
      : input_(input),
        comments_(comments),
        delimiters_(delimiters_of(grid)),
        bracketed_(is_bracketed(grid)) {}

  Token next() {
    field_.clear();
    for (;;) {
      skip_comments();
      where_ = input_.location();
      const int c = input_.peek();
      if (c == Input::end_of_file || is_line_break(c)) {
        if (const std::optional<Token> token = end_line()) return *token;
      } else if (is_delimiter(c)) {
        input_.skip();
        if (bracketed_ && last_ == Last::nothing) continue;  // Between rows.
        if (std::exchange(last_, Last::delimiter) != Last::field) return Token::field;
      } else if (const std::size_t length = blank_length(input_)) {
        input_.skip(length);
      } else if (is_bracket(c)) {
        if (take_bracket(c)) return Token::end_of_row;
      } else {
        read_field(c);
        return Token::field;
      }
    }
  }

  [[nodiscard]] const std::string& field() const { return field_; }
  [[nodiscard]] Location where() const { return where_; }
  [[nodiscard]] bool splits_at_tabs() const { return delimiters_ == "\t"; }
  /// The most brackets that have been open at once.
  [[nodiscard]] std::int64_t deepest() const { return deepest_; }
  /// What is wrong with the brackets or quotes so far, or null.
  [[nodiscard]] const char* fault() const { return fault_; }

 private:
  enum class Last { nothing, field, delimiter };

  [[nodiscard]] bool is_delimiter(int c) const {
    return c == delimiters_.front() || c == delimiters_.back();
  }
  [[nodiscard]] bool is_bracket(int c) const {
    return bracketed_ && (c == '[' || c == ']' || c == '(' || c == ')' || c == '{' || c == '}');
  }

  void skip_comments() {
    if (!std::exchange(line_starts_, false) || comments_ == nullptr) return;
    while (comments_->skip_comment()) {
    }
  }

  std::optional<Token> end_line() {
    if (depth_ == 0 && last_ != Last::nothing) {
      if (std::exchange(last_, Last::field) == Last::delimiter) return Token::field;
      last_ = Last::nothing;
      line_starts_ = input_.skip_line_break();
      return Token::end_of_row;
    }
    line_starts_ = input_.skip_line_break();
    if (line_starts_) return bracketed_ ? std::nullopt : std::optional(Token::empty_line);
    if (depth_ != 0) fault_ = "a bracket is not closed, so the file may be cut off";
    return Token::end_of_file;
  }

  /// Says whether it ends a row. One that closes nothing may belong to a title, as in "cells = [".
  bool take_bracket(int c) {
    input_.skip();
    if (c == ']' || c == ')' || c == '}') {
      depth_ = std::max<std::int64_t>(depth_ - 1, 0);
      return std::exchange(last_, Last::nothing) != Last::nothing;
    }
    if (last_ != Last::nothing) fault_ = "a list starts within a row";
    if (depth_ == 2 || (depth_ == 0 && deepest_ == 2)) fault_ = "this is a list of boards, not one";
    deepest_ = std::max(deepest_, ++depth_);
    return false;
  }

  void read_field(int first) {
    constexpr std::size_t longest = 100;
    last_ = Last::field;
    const bool quoted = first == '"' || (first == '\'' && bracketed_);
    if (quoted) input_.skip();
    for (int c = input_.peek(); c != Input::end_of_file && !is_line_break(c); c = input_.peek()) {
      if (quoted ? c == first : is_delimiter(c) || is_bracket(c) || blank_length(input_) != 0)
        break;
      if (field_.size() < longest) {
        field_ += static_cast<char>(c);
      } else {
        fault_ = "a field is too long for a cell";
      }
      input_.skip();
    }
    if (!quoted) return;
    field_ = std::string(trim(field_, " \t"));
    if (input_.peek() == first) {
      input_.skip();
    } else {
      fault_ = "a quote is not closed";
    }
  }

  Input& input_;
  Grid* comments_;
  std::string_view delimiters_;
  bool bracketed_;
  std::string field_;
  Location where_;
  Last last_ = Last::nothing;  // In this row.
  bool line_starts_ = false;
  std::int64_t depth_ = 0;
  std::int64_t deepest_ = 0;
  const char* fault_ = nullptr;
};

using TableRow = std::vector<std::string>;

/// The first rows that are not empty, without their empty fields.
std::vector<TableRow> rows_in(std::string_view text, const Grid& grid) {
  Input input(from_memory(text), "", {});
  TableScanner scanner(input, grid, nullptr);
  std::vector<TableRow> rows(1);
  using enum TableScanner::Token;
  for (auto token = scanner.next(); token != end_of_file; token = scanner.next()) {
    if (!scanner.field().empty()) rows.back().push_back(scanner.field());
    if (token == end_of_row && !rows.back().empty()) rows.emplace_back();
  }
  if (rows.back().empty()) rows.pop_back();
  return rows;
}

/// 0, 1, 2 and so on, or the same from 1.
bool counts_up(std::span<const std::string> fields) {
  std::int64_t next = !fields.empty() && whole_number(fields.front()) == 1 ? 1 : 0;
  return std::ranges::all_of(fields, [&](const auto& f) { return whole_number(f) == next++; });
}

/// What the first rows show of a table.
struct TableShape {
  bool column_numbers = false;  ///< The first row is a heading, as pandas writes.
  bool index = false;           ///< Each row starts with its label.
  bool spells_dead = false;     ///< If not, an empty field is a dead cell.
  bool coordinates = false;
};

void find_labels(Grid& grid, std::vector<TableRow>& rows, TableShape& shape) {
  const auto lacks_first_field = [](std::string_view line) {
    return has_any_of(line.substr(0, 1), ",;\t") || line.starts_with("\"\"");
  };
  const auto is_live = [&](const std::string& field) {
    return grid.symbols.kind_of(field) == CellSymbols::Kind::live;
  };
  const std::span<const std::string> top(rows.front());
  // The sample may end within a very long first row.
  const std::span numbers = top.first(std::min<std::size_t>(top.size(), 100));
  const bool bare_corner = lacks_first_field(grid.sample);
  const bool next_is_longer = rows.size() > 1 && rows[1].size() == top.size() + 1;
  shape.column_numbers =
      counts_up(numbers) && (top.size() == 2 ? bare_corner && next_is_longer
                                             : top.size() > 2 && !is_live(numbers.back()));
  if (shape.column_numbers) {
    const bool indented = grid.sample.starts_with('\t') && rows.size() > 1 &&
                          grid.sample.find("\n\t") == grid.sample.find('\n');
    shape.index = (bare_corner && !indented) || next_is_longer;
    rows.erase(rows.begin());
  } else if (lacks_first_field(grid.heading) && !bare_corner && top.size() > 2) {
    // Every other column has a name, unlike those under a title in the second column.
    const auto is_delimiter = [](char c) { return c == ',' || c == ';' || c == '\t'; };
    const std::string_view names = trim(grid.heading, ",; \t\"");
    shape.index = std::ranges::count_if(names, is_delimiter) + 2 == std::ssize(top);
  }
  if (!shape.index && rows.size() > 2 && rows[0].size() > 2 && !is_live(rows[2][0])) {
    shape.index = counts_up(TableRow{rows[0][0], rows[1][0], rows[2][0]});
    if (shape.index && rows[0].size() == 3) {
      grid.guess(grid.parsed.where, "the first of three columns was read as an index");
    }
  }
  if (!shape.index) return;
  for (TableRow& row : rows) row.erase(row.begin());
}

/// Looks at a title with as many fields as a row. It may name an index and number the columns, as
/// "row,0,1,2" does, or be a first row with a slip, such as "NaN,5".
void examine_heading(Grid& grid, std::size_t columns, TableShape& shape) {
  const std::vector<TableRow> heading = rows_in(grid.heading, grid);
  if (heading.empty() || heading[0].size() != columns) return;
  const std::span<const std::string> fields(heading[0]);
  shape.index = columns > 3 && counts_up(fields.subspan(1));
  const auto is_number = [](const std::string& field) { return whole_number(field).has_value(); };
  const auto is_bit = [](const std::string& field) { return field == "0" || field == "1"; };
  const auto is_nan = [](const std::string& field) {
    return equal_in_any_case(field, "nan") || equal_in_any_case(field, "inf");
  };
  const bool like_a_row = has_any_of(trim(grid.heading, field_separators), ",;\t") ||
                          std::ranges::count_if(fields, is_bit) > 1 ||
                          std::ranges::any_of(fields, is_nan);
  if (like_a_row && !shape.index && std::ranges::any_of(fields, is_number)) {
    grid.guess(grid.heading_at, "this line was read as a title, but may be a damaged row");
  }
}

TableShape shape_of(Grid& grid) {
  const std::optional<std::string> format = grid.options.interpretation.input_format();
  TableShape shape{.coordinates =
                       format ? format == "coordinates" : names_y_first(grid.heading).has_value()};
  std::vector<TableRow> rows = rows_in(grid.sample, grid);
  if (rows.empty()) return shape;
  std::string_view heading = grid.heading;
  if (equal_in_any_case(trim(take_until(heading, ",;\t"), " \""), "id") &&
      (heading.find("_0") != std::string::npos || heading.find("delta") != std::string::npos)) {
    grid.input.fail(grid.parsed.where,
                    "this table has a whole board on each row, as Kaggle's do: save the boards as "
                    "a .npy array of shape (N, H, W), which `lanelife batch` takes",
                    ErrorCode::unsupported);
  }
  examine_heading(grid, rows.front().size(), shape);
  find_labels(grid, rows, shape);

  bool other_numbers = false;
  bool all_pairs = !rows.empty();
  for (const TableRow& row : rows) {
    all_pairs = all_pairs && row.size() == 2 && whole_number(row[0]) && whole_number(row[1]);
    for (const std::string& field : row) {
      const CellSymbols::Kind kind = grid.symbols.kind_of(field);
      shape.spells_dead = shape.spells_dead || kind == CellSymbols::Kind::dead;
      other_numbers = other_numbers || (kind == CellSymbols::Kind::unknown && whole_number(field));
    }
  }
  if (!format && !shape.coordinates && grid.symbols.chosen().empty()) {
    shape.coordinates = other_numbers && rows.front().size() == 2;
    if (all_pairs && !other_numbers && shape.spells_dead && grid.stated.empty()) {
      grid.input.fail(grid.parsed.where,
                      "two columns of 0 and 1 may be coordinates or a picture: give "
                      "--input-format coordinates or --input-format grid");
    }
  }
  // Blanks cannot mark an empty field.
  std::string_view lines = grid.sample;
  const std::string_view first = trim(take_line(lines), field_separators);
  const bool only_blanks = !has_any_of(rows.empty() || rows[0].size() < 2 || shape.column_numbers
                                           ? std::string_view(grid.sample)
                                           : first,
                                       ",;\t");
  shape.spells_dead =
      shape.spells_dead || shape.coordinates || rows.empty() || only_blanks || is_bracketed(grid);
  if (!shape.spells_dead && !shape.column_numbers && grid.empty_rows != 0 &&
      !grid.heading.empty()) {
    grid.guess(grid.heading_at, "the empty rows below this title were read as dead cells");
  }
  return shape;
}

class TableReader {
 public:
  explicit TableReader(Grid& grid)
      : grid_(grid),
        input_(grid.input),
        shape_(shape_of(grid)),
        scanner_(grid.input, grid, &grid),
        y_first_(names_y_first(grid.heading).value_or(false)),
        cells_(runtime::memory_limit(grid.options.max_memory)),
        points_(grid.options.max_memory),
        in_heading_(shape_.column_numbers),
        size_{0, shape_.spells_dead || shape_.column_numbers ? 0 : grid.empty_rows} {}

  void read() && {
    using enum TableScanner::Token;
    for (TableScanner::Token token = field; token != end_of_file;) {
      token = scanner_.next();
      if (scanner_.fault() != nullptr) input_.fail(scanner_.where(), scanner_.fault());
      if (token == field && !in_heading_) read_field(scanner_.field(), scanner_.where());
      if (token == end_of_row && !std::exchange(in_heading_, false)) end_row();
      if (token == empty_line) skip_empty_row();
    }
    shape_.coordinates ? finish_coordinates() : finish_cells();
  }

 private:
  struct Row {
    std::int64_t cells = 0;
    bool labelled = false;
    std::int64_t gap = 0;  ///< Empty fields since the last cell.
    Location gap_start{};
    Point point{};
  };

  void read_field(const std::string& field, Location where) {
    if (shape_.index && !row_.labelled) {
      row_.labelled = !field.empty() || !scanner_.splits_at_tabs();
    } else if (field.empty() && shape_.spells_dead) {
      if (row_.gap++ == 0) row_.gap_start = where;
    } else {
      if (row_.cells == 0) start_row(where);
      if (std::exchange(row_.gap, 0) != (row_.cells == 0 ? margin_ : 0) &&
          !scanner_.splits_at_tabs()) {
        input_.fail(row_.gap_start, "a field is empty, in a table that spells its dead cells");
      }
      if (shape_.coordinates) {
        read_coordinate(field, where);
      } else if (!field.empty() && grid_.symbols.use(field, input_, where)) {
        input_.at(where, [&] { cells_.add_run({row_.cells, size_.height}, 1); });
      }
      ++row_.cells;
    }
  }

  void start_row(Location where) {
    row_start_ = where;
    if (row_.gap == 0) row_.gap_start = where;
    if (rows_ == 0) margin_ = row_.gap;
    if (empty_rows_ == 0) return;
    grid_.guess(first_empty_row_, "empty lines between rows were read as rows of dead cells");
    size_.height += std::exchange(empty_rows_, 0);
  }

  void end_row() {
    const Row row = std::exchange(row_, {});
    if (row.cells == 0) return skip_empty_row();
    if (shape_.coordinates) {
      if (row.cells != 2) input_.fail(scanner_.where(), "expected a second coordinate");
      add_point(row.point);
    } else if (shape_.spells_dead && rows_ != 0 && row.cells != size_.width) {
      input_.fail(row_start_, "this row has " + std::to_string(row.cells) +
                                  " cells, but the first has " + std::to_string(size_.width));
    }
    size_ = {std::max(size_.width, row.cells), size_.height + 1};
    ++rows_;
  }

  /// A table of numbers spells every row, so there an empty one means nothing.
  void skip_empty_row() {
    const bool numbers = grid_.symbols.was_used('0') || grid_.symbols.was_used('1');
    if (rows_ == 0 || shape_.coordinates || (numbers && shape_.spells_dead)) return;
    if (empty_rows_++ == 0) first_empty_row_ = scanner_.where();
  }

  void finish_cells() {
    if (scanner_.deepest() == 1 && rows_ == 1 && !grid_.options.interpretation.input_format()) {
      input_.fail(grid_.parsed.where,
                  "a flat list does not say where its rows end: save a list of rows, or give "
                  "--input-format grid if it is one row");
    }
    grid_.parsed.pattern.cells = std::move(cells_).finish();
    grid_.parsed.size = size_;
    grid_.check_size_line();
  }

  void read_coordinate(const std::string& field, Location where) {
    if (row_.cells == 2) input_.fail(where, "expected only two coordinates, found " + quote(field));
    const std::optional<std::int64_t> number = whole_number(field);
    if (!number) input_.fail(where, "expected a whole number below 2^62, found " + quote(field));
    ((row_.cells == 0) == y_first_ ? row_.point.y : row_.point.x) = *number;
  }

  void add_point(Point point) {
    input_.at(row_start_, [&] { points_.add(point); });
    if (rows_ == 0) {
      first_point_ = point;
    } else {
      least_ = std::min({least_, point.x, point.y});
      most_ = {std::max(most_.x, point.x), std::max(most_.y, point.y)};
    }
  }

  [[nodiscard]] bool would_hold_later_points(Point size) const {
    return least_ >= 0 &&
           ((most_.x < size.x && most_.y < size.y) || (most_.x < size.y && most_.y < size.x));
  }

  void finish_coordinates() {
    const std::vector<std::int64_t>& stated = grid_.stated;
    const bool plain = scanner_.deepest() == 0 && !shape_.column_numbers && rows_ > 2 &&
                       !names_y_first(grid_.heading);
    if (stated.size() == 2) {
      add_point(first_point_);
      if (!would_hold_later_points({stated[0], stated[1]})) {
        input_.fail(grid_.stated_at, "this size does not hold the cells below it");
      }
    } else if (stated.size() == 1 && stated[0] != rows_) {
      input_.fail(grid_.stated_at, "this line is not a cell, nor the count of the " +
                                       std::to_string(rows_) + " cells below it");
    } else if (stated.empty() && plain && would_hold_later_points(first_point_)) {
      grid_.guess(grid_.parsed.where,
                  "this line was read as a cell, but may be the board's size (if so, delete it)");
    } else if (stated.empty() && plain && grid_.sample.starts_with("0,1\n")) {
      grid_.guess(
          grid_.parsed.where,
          "this line was read as a cell, but may number the columns (if so, change it to x,y)");
    }
    ParsedPattern& parsed = grid_.parsed;
    parsed.pattern.cells = input_.at(parsed.where, [&] { return std::move(points_).finish(); });
    parsed.corner = Point{};
  }

  Grid& grid_;
  Input& input_;
  TableShape shape_;
  TableScanner scanner_;
  bool y_first_;
  CellSet::Builder cells_;
  RunSorter points_;

  bool in_heading_;
  Size size_;
  Row row_;
  Location row_start_;
  std::int64_t rows_ = 0;        // Those that are not empty.
  std::int64_t margin_ = 0;      // The empty fields that start every row.
  std::int64_t empty_rows_ = 0;  // Since the last that was not.
  Location first_empty_row_;

  Point first_point_;
  std::int64_t least_ = 0;  // Of the later points' coordinates.
  Point most_;
};

}  // namespace

bool is_table(const Grid& grid) {
  std::string_view rows = grid.sample;
  const std::string_view first = trim(trim_start(take_line(rows)), " \t");
  if (first.empty() || is_bracketed(grid) || has_any_of(first, ",;\"") ||
      grid.options.interpretation.input_format() == "coordinates") {
    return true;
  }
  if (whole_number(first) && has_any_of(first, "0") && has_any_of(first, ".")) return true;
  if (!has_any_of(first, " \t\xA0") && first_character(first) != first) return false;
  if (has_any_of(grid.sample, ",;")) return true;
  // Blanks are the dead cells of a picture that has no others.
  for (rows = grid.sample; !rows.empty();) {
    if (has_any_of(trim(take_line(rows), " \t"), "\t")) return true;
  }
  return std::ranges::any_of(rows_in(grid.sample, grid), [&](const TableRow& row) {
    return row.size() > 1 && std::ranges::any_of(row, [&](const std::string& field) {
             const CellSymbols::Kind kind = grid.symbols.kind_of(field);
             return kind == CellSymbols::Kind::dead ||
                    (grid.symbols.chosen().empty() && whole_number(field));
           });
  });
}

void read_table(Grid& grid) { TableReader(grid).read(); }

}  // namespace lanelife::io
