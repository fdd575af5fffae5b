// Rows of fields, which are either the cells of a grid or the coordinates of live cells:
//
//   0 1 0    ,0,1,2     ,X,      [[0, 1, 0],     x,y    (1, 0)
//   0 0 1    0,0,1,0    ,,X       [0, 0, 1],     1,0    (2, 1)
//   1 1 1    1,0,0,1    X,X,X     [1, 1, 1]]     2,1    (0, 2)
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/collectors.hpp"
#include "io/grid/grid.hpp"
#include "io/grid/table_scanner.hpp"
#include "io/grid/table_shape.hpp"
#include "io/stream/text.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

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

void read_table(Grid& grid) { TableReader(grid).read(); }

}  // namespace lanelife::io
