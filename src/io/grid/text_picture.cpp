// Plaintext .cells, and its relatives that draw a cell with a character:
//
//   !Name: Glider
//   .O      .#.     010      *
//   ..O     ..#     001       *
//   OOO     ###     111     ***
#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "io/grid/grid.hpp"
#include "io/stream/text.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

/// Whether the picture has a symbol for dead cells, or digits, so that a blank is no cell.
bool spells_dead_cells(const Grid& grid) {
  if (grid.symbols.chosen().empty()) return has_any_of(grid.sample, ".01");
  for (std::string_view rest = grid.sample; !rest.empty();) {
    const std::string_view symbol = first_character(rest);
    if (symbol != no_break_space && grid.symbols.kind_of(symbol) == CellSymbols::Kind::dead) {
      return true;
    }
    rest.remove_prefix(symbol.size());
  }
  return false;
}

class TextPictureReader {
 public:
  explicit TextPictureReader(Grid& grid)
      : grid_(grid),
        input_(grid.input),
        cells_(runtime::memory_limit(grid.options.max_memory)),
        blanks_are_dead_(!spells_dead_cells(grid)),
        spells_every_row_(has_any_of(grid.sample, "0") &&
                          grid.symbols.kind_of("0") == CellSymbols::Kind::dead) {}

  void read() && {
    while (input_.peek() != Input::end_of_file) {
      if (grid_.skip_comment()) continue;
      read_row();
      input_.skip_line_break();
    }
    finish();
  }

 private:
  void read_row() {
    const Location start = input_.location();
    x_ = 0;
    if (!skip_gap()) {
      if (!first_empty_line_) first_empty_line_ = start;
      ++empty_lines_;
      return;
    }
    rows_touch_ = rows_touch_ || (rows_ != 0 && empty_lines_ == 0);
    has_gaps_ = has_gaps_ || empty_lines_ != 0;
    if (!spells_every_row_) size_.height += empty_lines_;
    empty_lines_ = 0;
    bool ends_dead = false;
    do {
      ends_dead = !read_run();
    } while (skip_gap());
    ragged_ = ragged_ || (rows_ != 0 && x_ != size_.width);
    padded_ = padded_ || ends_dead;
    size_ = {std::max(size_.width, x_), size_.height + 1};
    ++rows_;
  }

  /// Skips what comes before the next cell of the row, and says whether there is one.
  bool skip_gap() {
    const Location start = input_.location();
    std::int64_t width = 0;
    std::int64_t tabs = 0;
    for (;; ++width) {
      const int symbol = input_.peek();
      if (symbol == Input::end_of_file || is_line_break(symbol)) return false;
      const std::size_t length = blank_length(input_);
      if (length == 0) break;
      if (symbol == '\t') ++tabs;
      input_.skip(length);
    }
    if (x_ == 0) {
      skip_indentation(start, width, tabs);
    } else if (width != 0 && (!blanks_are_dead_ || tabs != 0)) {
      input_.fail(start, "a blank within a row may or may not be a dead cell");
    } else {
      x_ += width;
    }
    return true;
  }

  void skip_indentation(Location where, std::int64_t width, std::int64_t tabs) {
    const std::int64_t indentation = blanks_are_dead_ ? tabs : width;
    if (rows_ == 0) indentation_ = indentation;
    if (blanks_are_dead_) {
      if (indentation != indentation_) input_.fail(where, "a tab is an unknown number of cells");
      x_ = width - tabs;
      margin_ = std::min(margin_, x_);
    } else if (indentation != indentation_) {
      grid_.guess(where, "rows are indented unequally, and the blanks were not read as cells");
    }
  }

  /// Says whether the cells are alive.
  bool read_run() {
    const std::string_view ahead = input_.look_ahead(4);
    const bool ascii = static_cast<unsigned char>(ahead.front()) < 0x80;
    const std::string_view symbol = ascii ? ahead.substr(0, 1) : first_character(ahead);
    const bool alive = grid_.symbols.use(symbol, input_, input_.location());
    const std::size_t bytes =
        ascii ? std::min(ahead.find_first_not_of(ahead.front()), ahead.size()) : symbol.size();
    const auto count = static_cast<std::int64_t>(ascii ? bytes : 1);
    if (alive) input_.at(input_.location(), [&] { cells_.add_run({x_, size_.height}, count); });
    x_ += count;
    input_.skip(bytes);
    return alive;
  }

  void finish() {
    if (has_gaps_) {
      const Location where = first_empty_line_.value_or(grid_.parsed.where);
      const bool double_spaced = rows_ > 2 && !rows_touch_;
      if (!spells_every_row_ && (double_spaced || (padded_ && !ragged_))) {
        grid_.guess(where, "empty lines between rows were read as rows of dead cells");
      } else if (spells_every_row_ && ragged_ && !double_spaced) {
        grid_.guess(where, "empty lines between rows of 0 and 1 were skipped");
      }
    }
    CellSet& cells = grid_.parsed.pattern.cells = std::move(cells_).finish();
    if (margin_ != INT64_MAX) {
      cells.translate({-margin_, 0});
      size_.width -= margin_;
    }
    grid_.parsed.size = size_;
    grid_.check_size_line();
  }

  Grid& grid_;
  Input& input_;
  CellSet::Builder cells_;
  bool blanks_are_dead_;
  bool spells_every_row_;  // As one of 0 and 1 does, so that an empty line is no row.
  std::int64_t x_ = 0;
  std::int64_t rows_ = 0;         // Those that are not empty lines.
  std::int64_t empty_lines_ = 0;  // Since the last row.
  Size size_;

  std::int64_t indentation_ = 0;     // The first row's.
  std::int64_t margin_ = INT64_MAX;  // The blanks before every row, if blanks are dead cells.

  // These decide whether empty lines get a warning. They look accidental if every row is padded to
  // the same width, or if one follows every row.
  std::optional<Location> first_empty_line_;
  bool has_gaps_ = false;
  bool padded_ = false;
  bool ragged_ = false;
  bool rows_touch_ = false;
};

}  // namespace

void read_text_picture(Grid& grid) { TextPictureReader(grid).read(); }

}  // namespace lanelife::io
