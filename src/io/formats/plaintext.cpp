// Plaintext .cells, and its relatives that draw a cell with a character:
//
//   !Name: Glider
//   .O      .#.     010     0,1,0      *
//   ..O     ..#     001     0,0,1       *
//   OOO     ###     111     1,1,1     ***
#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/formats/image.hpp"
#include "io/stream/text.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

constexpr std::string_view separators = ",; \t";

constexpr bool is_dead_symbol(int c) { return c == '.' || c == '0'; }
constexpr bool is_live_symbol(int c) {
  return c == 'O' || c == 'o' || c == '*' || c == '#' || c == 'X' || c == 'x' || c == '1';
}
constexpr bool is_cell_symbol(int c) { return is_dead_symbol(c) || is_live_symbol(c); }
constexpr bool is_delimiter(int c) { return c == ',' || c == ';' || c == '\t'; }

/// What a blank within a row means.
enum class Spacing {
  none,       ///< .O.    Nothing: it is an error.
  separates,  ///< 0 1 0
  dead,       ///< * *    The picture has no other symbol for a dead cell.
};

Spacing spacing_of(std::string_view sample) {
  bool spells_dead = false;
  bool adjacent = false;
  bool apart = false;
  while (!sample.empty()) {
    const std::string_view row = trim_start(take_line(sample));
    if (!is_picture_row(row)) continue;
    spells_dead = spells_dead || has_any_of(row, ".01");
    for (std::size_t i = 1; i < row.size(); ++i) {
      if (is_cell_symbol(row[i])) (is_cell_symbol(row[i - 1]) ? adjacent : apart) = true;
    }
  }
  if (!spells_dead) return Spacing::dead;
  return apart && !adjacent ? Spacing::separates : Spacing::none;
}

/// Whether most fields are single cells, as in "NaN,1,0": a row with a typo, not a comment.
bool is_table_row(std::string_view line) {
  std::int64_t balance = 0;
  while (!line.empty()) {
    const std::size_t length = std::min(line.find_first_of(separators), line.size());
    if (length != 0) balance += length == 1 && is_cell_symbol(line.front()) ? 1 : -1;
    line.remove_prefix(std::min(length + 1, line.size()));
  }
  return balance > 0;
}

class PlaintextReader {
 public:
  PlaintextReader(Input& input, const ReadOptions& options)
      : input_(input), options_(options), cells_(runtime::memory_limit(options.max_memory)) {}

  ParsedPattern read() && {
    while (input_.peek() != Input::end_of_file) {
      const std::string_view line = trim_start(input_.peek_line());
      if (is_empty(line) && input_.peek_line().size() < Input::line_sample) {
        input_.read_line();
        skip_empty_line();
      } else if (is_comment(line)) {
        input_.skip_blanks();
        read_comment();
      } else {
        read_row();
      }
      input_.skip_line_break();
    }
    return finish();
  }

 private:
  /// A spreadsheet saves an empty line as its separators.
  [[nodiscard]] bool is_empty(std::string_view line) const {
    return has_only(line, rows_ == 0 || spacing_ == Spacing::separates ? separators : "");
  }

  /// Once '#' has been a cell, a damaged row must not be taken for a comment.
  [[nodiscard]] bool is_comment(std::string_view line) const {
    if (line.starts_with('!')) return true;
    if (line.empty() || is_picture_row(line)) return false;
    if (line.front() == '#' && !is_cell_symbol(line[1])) {
      return used_['#'] ? is_title(line) : is_blank(line[1]) || !is_table_row(line);
    }
    return rows_ == 0 && (is_title(line) || has_tag(line, "#O") || is_apgcode(line));
  }

  /// A comment never sets the rule, but one that names a rule gets a warning.
  void read_comment() {
    const std::string_view line = input_.peek_line();
    const std::string_view text = trim_start(line.substr(1));
    if (!options_.rule && (starts_in_any_case(text, "Rule:") || has_tag(text, "Rule"))) {
      const std::string_view rule = trim_start(text.substr(std::min<std::size_t>(5, text.size())));
      if (has_any_of(rule, "/") && !equal_in_any_case(first_word(rule), "B3/S23")) {
        input_.warn(input_.location(), "a comment does not set the rule: " + quote(line));
      }
    }
    read_comment_line(input_, parsed_);
  }

  /// Between rows, an empty line is a row of dead cells. Grids of 0 and 1 spell every cell, so
  /// there it is ignored.
  void skip_empty_line() {
    if (rows_ == 0 || used_['0'] || used_['1']) return;
    if (!first_empty_line_) first_empty_line_ = input_.location();
    ++y_;
  }

  void read_row() {
    if (rows_ == 0) {
      constexpr std::size_t sample = std::size_t{64} << 10;
      check_rule(parsed_, input_, options_);
      parsed_.where = input_.location();
      spacing_ = spacing_of(input_.look_ahead(sample).substr(0, sample));
    }
    const Location start = input_.location();
    x_ = 0;
    ends_dead_ = false;
    while (skip_gap()) read_run();
    if (spacing_ == Spacing::separates && rows_ != 0 && x_ != size_.width) {
      input_.fail(start, "this row has " + std::to_string(x_) + " cells, but the first has " +
                             std::to_string(size_.width));
    }
    ragged_ = ragged_ || (rows_ != 0 && x_ != size_.width);
    padded_ = padded_ || ends_dead_;
    rows_touch_ = rows_touch_ || (rows_ != 0 && y_ == size_.height);
    size_ = {std::max(size_.width, x_), ++y_};
    ++rows_;
  }

  /// Skips what comes before the next cell of the row, and says whether there is one.
  bool skip_gap() {
    if (x_ != 0 && spacing_ != Spacing::separates && is_cell_symbol(input_.peek())) return true;
    const Location start = input_.location();
    std::int64_t width = 0;
    std::int64_t tabs = 0;
    std::int64_t commas = 0;
    for (;; ++width) {
      const int symbol = input_.peek();
      if (symbol == Input::end_of_file || is_line_break(symbol)) return false;
      if (is_cell_symbol(symbol)) break;
      const bool no_break = input_.look_ahead(2).starts_with(no_break_space);
      const bool separator = is_delimiter(symbol) && spacing_ == Spacing::separates;
      if (!is_blank(symbol) && !no_break && !separator) {
        input_.fail("expected a cell such as '.' or 'O', found " + describe_byte(symbol));
      }
      if (is_delimiter(symbol)) ++(symbol == '\t' ? tabs : commas);
      input_.skip(no_break ? no_break_space.size() : 1);
    }
    interpret_gap(start, width, tabs, commas);
    return true;
  }

  void interpret_gap(Location start, std::int64_t width, std::int64_t tabs, std::int64_t commas) {
    if (x_ == 0) {
      if (commas != 0) input_.fail(start, "a field is empty");
      skip_indentation(start, width, tabs);
    } else if (spacing_ == Spacing::separates) {
      if (width == 0) input_.fail(start, "two cells touch, but others have a separator");
      if (tabs + commas > 1) input_.fail(start, "a field is empty");
    } else if (spacing_ == Spacing::dead && tabs == 0) {
      x_ += width;
    } else {
      input_.fail(start, "a blank within a row may or may not be a dead cell");
    }
  }

  void skip_indentation(Location where, std::int64_t width, std::int64_t tabs) {
    const std::int64_t indentation = spacing_ == Spacing::dead ? tabs : width;
    if (rows_ == 0) indentation_ = indentation;
    if (spacing_ == Spacing::dead) {
      if (indentation != indentation_) input_.fail(where, "a tab is an unknown number of cells");
      x_ = width - tabs;
      margin_ = std::min(margin_, x_);
    } else if (indentation != indentation_ && !std::exchange(warned_of_indentation_, true)) {
      input_.warn(where, "rows are indented unequally; the blanks were not read as cells");
    }
  }

  void read_run() {
    const int symbol = input_.peek();
    if (!used_[symbol]) note_first_use(symbol);
    const std::string_view ahead = input_.look_ahead(1);
    const std::size_t length =
        spacing_ == Spacing::separates
            ? 1
            : std::min(ahead.find_first_not_of(static_cast<char>(symbol)), ahead.size());
    const auto count = static_cast<std::int64_t>(length);
    ends_dead_ = is_dead_symbol(symbol);
    if (!ends_dead_) input_.at(input_.location(), [&] { cells_.add_run({x_, y_}, count); });
    x_ += count;
    input_.skip(length);
  }

  /// A '0' beside '.' may be a mistyped 'O', and a '#' beside 'O' may start a comment.
  void note_first_use(int symbol) {
    const auto clash = [](int a, int b) {
      return (a == '0' && b != '1') || (a == '#' && b != '.');
    };
    for (int other = 0; std::cmp_less(other, used_.size()); ++other) {
      if (used_[other] && (clash(symbol, other) || clash(other, symbol))) {
        input_.fail(describe_byte(symbol) + " is ambiguous in a picture that also has " +
                    describe_byte(other));
      }
    }
    used_.set(symbol);
  }

  ParsedPattern finish() {
    const bool double_spaced = rows_ > 2 && !rows_touch_;
    if (size_.height > rows_ && (double_spaced || (padded_ && !ragged_))) {
      input_.warn(first_empty_line_.value_or(parsed_.where),
                  "empty lines between rows were read as rows of dead cells");
    }
    parsed_.pattern.cells = std::move(cells_).finish();
    if (margin_ != INT64_MAX) {
      parsed_.pattern.cells.translate({-margin_, 0});
      size_.width -= margin_;
    }
    parsed_.size = size_;
    return std::move(parsed_);
  }

  Input& input_;
  const ReadOptions& options_;
  ParsedPattern parsed_{.size_is_measured = true};
  CellSet::Builder cells_;
  Spacing spacing_ = Spacing::none;
  std::bitset<128> used_;
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
  std::int64_t rows_ = 0;  // Those that are not empty lines.
  Size size_;

  std::int64_t indentation_ = 0;     // The first row's.
  std::int64_t margin_ = INT64_MAX;  // The blanks before every row, if blanks are dead cells.
  bool warned_of_indentation_ = false;

  // These decide whether empty lines get a warning. They look accidental if every row is padded to
  // the same width, or if one follows every row.
  std::optional<Location> first_empty_line_;
  bool ends_dead_ = false;
  bool padded_ = false;
  bool ragged_ = false;
  bool rows_touch_ = false;
};

void write_repeated(Output& output, char symbol, std::int64_t count) {
  std::array<char, 64> symbols{};
  symbols.fill(symbol);
  for (; count > 0; count -= std::ssize(symbols)) {
    output.write({symbols.data(), std::min<std::size_t>(count, symbols.size())});
  }
}

}  // namespace

bool is_picture_row(std::string_view line) {
  const auto in_row = [](char c) {
    return is_cell_symbol(c) || is_blank(c) || is_delimiter(c) ||
           has_any_of(no_break_space, {&c, 1});
  };
  return std::ranges::any_of(line, is_cell_symbol) && std::ranges::all_of(line, in_row);
}

bool is_title(std::string_view line) {
  // A single other letter may be another way to draw cells, as in "bob", or a typo in a row.
  std::bitset<256> other_symbols;
  std::size_t count = 0;
  bool has_letter = false;
  for (const char c : line) {
    const bool letter = to_lower(c) >= 'a' && to_lower(c) <= 'z';
    if (is_cell_symbol(c) || !(letter || is_digit(c))) continue;
    other_symbols.set(static_cast<unsigned char>(c));
    has_letter = has_letter || letter;
    ++count;
  }
  const auto cells = static_cast<std::size_t>(std::ranges::count_if(line, is_cell_symbol));
  return has_letter && other_symbols.count() >= 2 && count >= cells && !line.starts_with('.') &&
         !has_any_of(line, "$") && !is_table_row(line);
}

ParsedPattern read_plaintext(Input& input, const ReadOptions& options) {
  return PlaintextReader(input, options).read();
}

void write_plaintext(Output& output, const Pattern& pattern, const WriteOptions& options) {
  const Box window = image_window(pattern);
  const Size size = window.size();
  runtime::require_memory(runtime::saturating_product(size.width, size.height), options.max_memory,
                          "a " + to_string(size) + " picture");
  write_comments(output, pattern, {.name = "!Name:", .author = "!Author:", .comment = "!"});

  Point next = window.corner();
  const auto fill_to = [&](Point cell) {
    for (; next.y < cell.y; next = {window.left, next.y + 1}) {
      write_repeated(output, '.', window.right + 1 - next.x);
      output.write("\n");
    }
    write_repeated(output, '.', cell.x - next.x);
  };
  pattern.cells.for_each_run([&](Point start, std::int64_t length) {
    fill_to(start);
    write_repeated(output, 'O', length);
    next = {start.x + length, start.y};
  });
  fill_to({window.left, window.bottom + 1});
}

}  // namespace lanelife::io
