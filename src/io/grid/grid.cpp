#include "io/grid/grid.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/grid/table_shape.hpp"
#include "io/stream/text.hpp"

namespace lanelife::io {
namespace {

constexpr std::size_t sampled_bytes = std::size_t{64} << 10;

/// The fields of a line that are not empty.
std::vector<std::string_view> words_of(std::string_view line,
                                       std::string_view separators = ",; \t\"[](){}") {
  std::vector<std::string_view> words;
  while (!line.empty()) {
    const std::string_view word = take_until(line, separators);
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

/// Most of its fields are cells, even if it has a slip such as "NaN,1,0".
bool is_table_row(std::string_view line) {
  const auto is_cell = [](std::string_view word) {
    return plain_symbol(word).size() == 1 && has_only(plain_symbol(word), usual_symbols);
  };
  const std::vector<std::string_view> words =
      has_any_of(line.substr(0, 1), "[({") ? words_of(line) : words_of(line, ",; \t\"");
  return 2 * std::ranges::count_if(words, is_cell) > std::ssize(words);
}

bool starts_with_spreadsheet_error(std::string_view line) {
  return std::ranges::any_of(
      std::array{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"},
      [&](std::string_view error) { return line.starts_with(error); });
}

bool is_title_beside(std::string_view line, const std::string& live_symbols) {
  if (is_markup(line)) return true;
  if (line.starts_with('.') || has_any_of(line, "$") || is_table_row(line)) return false;
  if (starts_with_spreadsheet_error(line)) return false;
  if (line.starts_with('#')) line.remove_prefix(1);
  const std::string symbols = std::string(usual_symbols) + live_symbols;
  std::string others;
  for (const std::string_view word : words_of(line)) {
    std::size_t cells = 0;
    std::string rest;
    for (const char c : word) {
      if (has_any_of({&c, 1}, symbols)) {
        ++cells;
      } else if (is_letter(c) || is_digit(c)) {
        rest += c;
      }
    }
    const bool is_float = has_only(word, "0123456789+-.eE") && has_any_of(word, "eE");
    if (!is_float && (cells <= rest.size() || word.size() < 4)) others += rest;
  }
  // One other letter may be a typo in a row, or another way to draw cells, as in "bob".
  return std::ranges::any_of(others, is_letter) && !has_only(others, others.substr(0, 1));
}

/// A line that starts with '#' may be a row instead, and a damaged row must not pass for a comment.
bool is_grid_comment(std::string_view line, const Grid& grid) {
  if (line.starts_with('!') || is_markup(line)) return true;
  if (!line.starts_with('#') || starts_with_spreadsheet_error(line)) return false;
  if (!grid.symbols.chosen().empty()) return is_title_beside(line, grid.symbols.chosen());
  if (grid.has_rows_of_numbers || (has_tag(line, "#") && has_any_of(line, "01"))) return true;
  if (has_only(line, ".Oo*#Xx,; \t\xC2\xA0") || has_only(line.substr(1, 1), usual_symbols)) {
    return false;
  }
  return !grid.symbols.was_used('#') || is_title(line);
}

/// A comment never sets the rule, but one that names a rule gets a warning.
void read_grid_comment(Grid& grid) {
  Input& input = grid.input;
  input.skip_blanks();
  const std::string_view line = input.peek_line();
  const std::string_view text = trim_start(line.substr(1));
  if (!grid.options.rule && (starts_in_any_case(text, "Rule:") || has_tag(text, "Rule"))) {
    const std::string_view rule = trim_start(text.substr(std::min<std::size_t>(5, text.size())));
    if (has_any_of(rule, "/") && !equal_in_any_case(first_word(rule), "B3/S23")) {
      input.warn(input.location(), "a comment does not set the rule: " + quote(line));
    }
  }
  read_comment_line(input, grid.parsed);
  input.skip_line_break();
}

/// The next lines, but for empty ones and comments.
std::string sample_rows(Grid& grid) {
  std::string rows;
  std::string_view text = grid.input.look_ahead(sampled_bytes).substr(0, sampled_bytes);
  while (!text.empty()) {
    std::string_view line = take_line(text);
    line = line.substr(0, line.find(closing_tag));
    const bool empty = trim_start(line).empty() && !has_any_of(line, "\t");
    if (!empty && !is_grid_comment(trim_start(line), grid)) rows.append(line) += '\n';
  }
  return rows;
}

/// The numbers of "20", "20 30" or "20x30", and none for any other line.
std::vector<std::int64_t> size_numbers(std::string_view line) {
  std::vector<std::int64_t> numbers;
  for (const std::string_view word : words_of(trim_start(line), ",; \t\"x")) {
    const std::optional<std::int64_t> number = whole_number(word);
    if (!number || !has_only(word, "0123456789") || word[0] == '0' || numbers.size() == 2) {
      return {};
    }
    numbers.push_back(*number);
  }
  return numbers;
}

bool size_matches(const std::vector<std::int64_t>& stated, Size size) {
  return size == Size{stated.front(), stated.back()} || size == Size{stated.back(), stated.front()};
}

/// Whether the next line is a size, or half of one. One that could also be a row, such as "10",
/// must match the rows below it.
bool at_size_line(Grid& grid) {
  const std::optional<std::string> format = grid.options.interpretation.input_format();
  const std::string sample = sample_rows(grid);
  const bool sees_all = grid.input.look_ahead(sampled_bytes).size() < sampled_bytes;
  std::vector<std::int64_t> stated = grid.stated;
  for (std::string_view rest = sample;;) {
    const std::string_view line = trim(trim_start(take_line(rest)), " \t");
    const std::vector<std::int64_t> numbers = size_numbers(line);
    stated.insert(stated.end(), numbers.begin(), numbers.end());
    if (numbers.empty() || stated.size() > 2 || std::ranges::max(stated) < 2 || rest.empty()) {
      return false;
    }
    const std::string_view next = trim(trim_start(rest.substr(0, rest.find('\n'))), " \t");
    const std::vector<std::string_view> words = words_of(next);
    if (numbers.size() == 2 && !has_any_of(line, "x")) {
      const bool pair_follows = words.size() == 2 && whole_number(words[0]);
      return format ? format == "grid" : !pair_follows;
    }
    if (words.size() > 1 || !has_only(line, "01x" + grid.symbols.chosen())) return true;
    const Size size(next.size(), std::ranges::count(rest, '\n'));
    if (sees_all ? size_matches(stated, size) : std::ranges::count(stated, size.width) != 0) {
      grid.guess(grid.input.location(), "a line that gives the grid's size was not read as a row");
      return true;
    }
    const auto is_side = [&](std::int64_t side) {
      return side == size.width || side == size.height;
    };
    if (line.size() < next.size() && std::ranges::any_of(stated, is_side)) {
      grid.guess(grid.input.location(), "this line was read as a row, but may be a count");
    }
  }
}

/// The length of what leads up to the rows in "Try [code].O." or "grid = array([[0, 1],", or 0.
std::size_t lead_in_length(std::string_view line) {
  if (has_any_of(trim_start(line).substr(0, 1), "#!")) return 0;
  const std::size_t start = line.find('[');
  const std::string_view rest = line.substr(std::min(start, line.size()));
  if (starts_in_any_case(rest, opening_tag))
    return is_markup(rest) ? 0 : start + opening_tag.size();
  const bool nested = rest.starts_with("[[") || rest.starts_with("[(");
  const std::string_view before = trim(line.substr(0, start), " \t");
  return nested && !before.empty() && has_any_of("=:(", {&before.back(), 1}) ? start : 0;
}

void refuse_json_object(Input& input) {
  const std::string_view text = input.look_ahead(256).substr(0, 256);
  const std::size_t start = std::min(text.find_first_not_of("[{ \t\r\n"), text.size());
  if (has_any_of(text.substr(0, start), "{") && text.substr(start).starts_with('"')) {
    input.fail(input.location(),
               "a JSON object has no agreed meaning: save only its list of rows or of [x, y] pairs",
               ErrorCode::unsupported);
  }
}

bool is_title_of(const Grid& grid, std::string_view line) {
  if (names_y_first(grid.heading)) return false;  // Rows follow the names of their columns.
  return is_title_beside(line, grid.symbols.chosen()) || names_y_first(line) ||
         is_apgcode(first_word(line)) || (has_tag(line, "#O") && !has_only(line, "#O. \t"));
}

/// Says whether the next line was a size, or half of one.
bool read_size_line(Grid& grid) {
  const std::vector<std::int64_t> numbers = size_numbers(grid.input.peek_line());
  if (numbers.empty() || !at_size_line(grid)) return false;
  if (grid.stated.empty()) grid.stated_at = grid.input.location();
  grid.stated.insert(grid.stated.end(), numbers.begin(), numbers.end());
  grid.input.read_line();
  grid.input.skip_line_break();
  return true;
}

/// Says whether the next line had only separators.
bool skip_empty_line(Grid& grid) {
  const std::string_view line = grid.input.peek_line();
  if (!has_only(trim_start(line), ",; \t\"") || line.size() == Input::line_sample) return false;
  if (has_any_of(line, ",;\t")) ++grid.empty_rows;
  grid.input.skip(line.size());
  grid.input.skip_line_break();
  return true;
}

void read_above_rows(Grid& grid) {
  Input& input = grid.input;
  std::optional<std::pair<Location, std::string>> first_title;
  while (input.peek() != Input::end_of_file) {
    if (skip_empty_line(grid)) continue;
    refuse_json_object(input);
    const std::string whole(input.peek_line());
    const std::string_view line = trim_start(whole);
    if (const std::size_t length = lead_in_length(whole)) {
      input.skip(length);
    } else if (grid.skip_comment()) {
      // NumPy's savetxt puts "# " before a heading.
      if (names_y_first(line.substr(1))) grid.heading = line.substr(1);
    } else if (is_title_of(grid, line)) {
      if (!first_title) first_title.emplace(input.location(), quote(line));
      grid.heading = whole;
      grid.heading_at = input.location();
      read_grid_comment(grid);
    } else if (!read_size_line(grid)) {
      return;
    }
    grid.empty_rows = 0;
  }
  if (grid.empty_rows != 0) return;
  if (!first_title) input.fail({}, "the file has comments but no pattern");
  input.fail(first_title->first, "the file has words but no pattern; if " + first_title->second +
                                     " is a row of cells, give --live-symbols");
}

}  // namespace

bool is_title(std::string_view line) { return is_title_beside(line, ""); }

std::size_t blank_length(Input& input) {
  const int c = input.peek();
  if (c != 0xC2 && c != '[') return is_blank(c) ? 1 : 0;
  const std::string_view blank = c == '[' ? closing_tag : no_break_space;
  return starts_in_any_case(input.look_ahead(blank.size()), blank) ? blank.size() : 0;
}

std::optional<bool> names_y_first(std::string_view heading) {
  const std::vector<std::string_view> words = words_of(heading);
  if (words.size() != 2) return std::nullopt;
  const auto is_x = [](std::string_view word) {
    return equal_in_any_case(word, "x") || equal_in_any_case(word, "col") ||
           equal_in_any_case(word, "column");
  };
  const auto is_y = [](std::string_view word) {
    return equal_in_any_case(word, "y") || equal_in_any_case(word, "row");
  };
  if (is_x(words[0]) && is_y(words[1])) return false;
  if (is_y(words[0]) && is_x(words[1])) return true;
  return std::nullopt;
}

Grid::Grid(Input& file, const ReadSettings& settings)
    : input(file), options(settings), symbols(settings.interpretation) {
  int lines = 0;
  for (std::string_view text = input.look_ahead(sampled_bytes).substr(0, sampled_bytes);
       !text.empty() && !has_rows_of_numbers;) {
    const std::string_view line = trim(trim_start(take_line(text)), field_separators);
    if (!line.empty() && has_only(line, "0123456789+-,; \t")) ++lines;
    has_rows_of_numbers = lines > 2;  // A size may take two.
  }
}

bool Grid::skip_comment() {
  if (!is_grid_comment(trim_start(input.peek_line()), *this)) return false;
  read_grid_comment(*this);
  return true;
}

void Grid::guess(Location where, const std::string& choice) {
  if (options.interpretation.input_format() || guesses.find(choice) != std::string::npos) return;
  if (guesses.empty()) guessed_at = where;
  guesses += choice + "; ";
}

void Grid::check_size_line() const {
  const Size size = parsed.size.value_or(Size{});
  if (stated.empty() || size_matches(stated, size)) return;
  input.fail(stated_at, "this line is not a row of cells, nor the size of the " + to_string(size) +
                            " grid below it");
}

ParsedPattern read_grid(Input& input, const ReadSettings& options) {
  Grid grid(input, options);
  read_above_rows(grid);
  check_rule(grid.parsed, input, options);
  grid.parsed.where = input.location();
  grid.sample = sample_rows(grid);
  if (is_table(grid)) {
    read_table(grid);
  } else {
    read_text_picture(grid);
  }
  if (!grid.guesses.empty()) {
    input.warn(grid.guessed_at, grid.guesses + "to confirm this reading, give --input-format " +
                                    (grid.parsed.size ? "grid" : "coordinates"));
  }
  return std::move(grid.parsed);
}

}  // namespace lanelife::io
