#include "io/grid/table_shape.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "io/grid/table_scanner.hpp"
#include "io/stream/text.hpp"

namespace lanelife::io {
namespace {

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

}  // namespace lanelife::io
