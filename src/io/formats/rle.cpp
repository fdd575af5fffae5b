// Run-length encoding, with Golly's extensions:
//
//   #CXRLE Pos=-1,-1 Gen=4
//   #N Glider
//   x = 3, y = 3, rule = B3/S23:T8,8
//   bo$2bo$3o!
#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <utility>

#include "io/collectors.hpp"
#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/stream/fields.hpp"
#include "io/stream/text.hpp"

namespace lanelife::io {
namespace {

/// The length of the key in "key = value", or 0 if the text does not start so.
std::size_t header_key_length(std::string_view text) {
  const auto in_key = [](char c) { return is_letter(c) || c == '_'; };
  const std::size_t length = std::ranges::find_if_not(text, in_key) - text.begin();
  return trim_start(text.substr(length)).starts_with('=') ? length : 0;
}

/// A rule may hold blanks and commas, so it runs up to the next key or the end of the line. If
/// cells follow on the line, it ends at the first blank.
std::size_t header_rule_length(std::string_view text, bool line_is_cut) {
  text = text.substr(0, text.find_first_of("#`["));
  const std::size_t cells = std::min(text.find_first_of("$!"), text.size());
  for (std::size_t i = 1; i < cells; ++i) {
    const bool after_gap = text[i - 1] == ',' || is_blank(text[i - 1]);
    if (after_gap && is_letter(text[i]) && header_key_length(text.substr(i)) != 0) {
      return text.find_last_not_of(", \t", i - 1) + 1;
    }
  }
  return cells < text.size() || line_is_cut ? first_word(text).size() : text.size();
}

/// A word, or anything in parentheses or quotes.
void skip_header_value(std::string_view key, Fields& fields, const Input& input) {
  const Location where = fields.location();
  const std::string_view rest = fields.rest();
  const std::size_t close = rest.starts_with('"') ? rest.find('"', 1) : rest.find(')');
  if (has_any_of(rest.substr(0, 1), "(\"") && close != std::string_view::npos) {
    fields.take(close + 1);
    return;
  }
  const std::string_view value = fields.take(rest.find_first_of(", \t"));
  if (has_any_of(value, "$!")) input.fail(where, "a blank must part the value from the cells");
  if (looks_like_rule(value)) {
    input.warn(where, "the key " + quote(key) + " is not \"rule\", so it was ignored");
  }
}

/// Reads  x = w, y = h {, key = value},  and leaves any cells that follow on the line.
void read_rle_header(Input& input, ParsedPattern& parsed) {
  parsed.where = input.location();
  const std::string_view line = input.peek_line();
  Fields fields(input, line);
  const auto side = [&](std::string_view key, const std::string& what) {
    fields.expect(key);
    fields.expect("=");
    const auto cells = fields.number<std::int64_t>(what, 0, INT64_MAX);
    fields.accept(",");
    return cells;
  };
  const std::int64_t width = side("x", "the width");
  parsed.size = {width, side("y", "the height")};
  while (const std::size_t length = header_key_length(fields.rest())) {
    const std::string_view key = fields.take(length);
    fields.expect("=");
    if (equal_in_any_case(key, "rule")) {
      const Location where = fields.location();
      const std::string_view rule =
          fields.take(header_rule_length(fields.rest(), line.size() == Input::line_sample));
      if (has_any_of(rule, "$!")) input.fail(where, "a blank must part the rule from the cells");
      if (!rule.empty()) parsed.rule.emplace(rule, where);
    } else {
      skip_header_value(key, fields, input);
    }
    fields.accept(",");
  }
  if (line.size() == Input::line_sample && fields.rest().empty() && !is_blank(line.back())) {
    input.fail(parsed.where, "the header is longer than 4 KiB");
  }
  const std::string_view cells = without_markup(fields.rest());
  if (!cells.empty() && !has_any_of(cells.substr(0, 1), "#!") && !is_rle_data(cells) &&
      !has_any_of(cells, "$!") && !has_only(cells, "bo")) {
    fields.fail_expecting("\"rule =\" or cells");
  }
  input.skip(line.size() - cells.size());
}

/// Cells with a stray symbol must not pass for a title.
bool is_damaged_rle_data(std::string_view line) {
  return has_any_of(line, "$") && line.ends_with('!') && !has_any_of(line, " \t=");
}

/// Reads up to the first cell.
void read_rle_preamble(Input& input, ParsedPattern& parsed) {
  bool pasted = false;  // The header so far had words before it, so it may have been a title.
  for (skip_markup(input); input.peek() != Input::end_of_file; skip_markup(input)) {
    const std::string_view line = input.peek_line();
    if (line.starts_with('#')) {
      read_comment_line(input, parsed);
    } else if (is_rle_header(line) && (!parsed.size || std::exchange(pasted, false))) {
      read_rle_header(input, parsed);
    } else if (parsed.size) {
      return;
    } else if (is_rle_data(line) || is_damaged_rle_data(line)) {
      parsed.where = input.location();
      return;
    } else if (const std::optional<std::size_t> start = find_pasted_rle_header(line)) {
      input.skip(*start);
      read_rle_header(input, parsed);
      pasted = true;
    } else {
      keep_comment(input.read_line(), parsed, input);
    }
  }
  if (!parsed.size) input.fail("expected an RLE header or cells, found the end of the file");
}

class RleReader {
 public:
  RleReader(Input& input, ParsedPattern& parsed, std::uint64_t max_memory)
      : input_(input),
        parsed_(parsed),
        states_(parsed.rule ? parsed.rule->states() : 2),
        cells_(parsed.size.value_or(Size{}), max_memory) {}

  CellSet read() && {
    for (int symbol = input_.peek(); symbol != '!'; symbol = input_.peek()) {
      if (symbol == Input::end_of_file) {
        if (count_ != 0) input_.fail("the file is cut off after a count");
        input_.warn(input_.location(), "there is no '!' at the end, so the file may be cut off");
        break;
      }
      read_symbol(symbol);
    }
    return std::move(cells_).finish();
  }

 private:
  void read_symbol(int symbol) {
    if (is_digit(symbol)) {
      if (count_ >= INT64_MAX / 10) input_.fail("the count is too large");
      count_ = count_ * 10 + (symbol - '0');
    } else if (symbol == 'b' || symbol == 'o') {
      add_cells(symbol == 'o');
    } else if (symbol == '$') {
      next_ = {0, next_.y + take_count(max_coordinate - next_.y)};
    } else if (skip_gap()) {
      return;
    } else if (symbol == 'z') {
      if (first_use_of('z')) input_.warn(input_.location(), "'z' is skipped, as in Golly");
      count_ = 0;
    } else {
      add_cells(states_ > 2 ? is_alive_with_marks(symbol) : is_alive(symbol));
    }
    input_.skip();
  }

  std::int64_t take_count(std::int64_t most) {
    const std::int64_t count = std::max<std::int64_t>(std::exchange(count_, 0), 1);
    if (count > most) input_.fail("the count is too large: the pattern passes 2^62 cells a side");
    return count;
  }

  void add_cells(bool alive) {
    const std::int64_t count = take_count(max_coordinate + 1 - next_.x);
    if (alive) input_.at(input_.location(), [&] { cells_.add_run(next_, count); });
    next_.x += count;
  }

  /// Skips blanks, line breaks and comment lines. A count carries over a line break.
  bool skip_gap() {
    const Location start = input_.location();
    input_.skip_space();
    if (input_.location().line == start.line) {
      if (input_.location().column == start.column) return false;
      // Golly forgets the count, which the author cannot have meant.
      if (count_ != 0) input_.fail(start, "a space parts a count from what it repeats");
    } else if (input_.peek() == '#') {
      read_comment_line(input_, parsed_);
    }
    return true;
  }

  /// 'B' and 'O' are 'b' and 'o' in capitals, and 'p' to 'y' are old colours of live cell. Beside
  /// the many-state symbols '.' and 'A', though, they are the states from 2 up.
  bool is_alive(int symbol) {
    const bool colour = symbol >= 'p' && symbol <= 'y';
    if (!colour && symbol != '.' && (symbol < 'A' || symbol > 'X')) fail_at_stray(symbol);
    if (first_use_of(colour ? 'p' : static_cast<char>(symbol))) {
      const bool many_states = !has_only(used_, ".ABOpz") ||
                               (has_any_of(used_, "A") && has_any_of(used_, "BOp")) ||
                               (has_any_of(used_, ".") && has_any_of(used_, "B"));
      if (many_states) {
        input_.fail(input_.location(),
                    describe_byte(symbol) + " belongs to a pattern with more than two states",
                    ErrorCode::unsupported);
      }
    }
    return symbol != '.' && symbol != 'B';
  }

  /// 'A' to 'X' are the states 1 to 24, and "pA" is 25.
  bool is_alive_with_marks(int symbol) {
    if (symbol == '.') return false;
    const Location where = input_.location();
    int state = 0;
    if (symbol == 'p') {
      state = 24;
      input_.skip();
      symbol = input_.peek();
    }
    if (symbol < 'A' || symbol > 'X') fail_at_stray(symbol);
    state += symbol - 'A' + 1;
    const bool alive = input_.at(where, [&] { return is_live_state(state, states_); });
    if (state > 1 && first_use_of('B')) input_.warn(where, marks_warning);
    return alive;
  }

  bool first_use_of(char symbol) {
    if (used_.find(symbol) != std::string::npos) return false;
    used_ += symbol;
    return true;
  }

  [[noreturn]] void fail_at_stray(int symbol) const {
    input_.fail("expected a count, 'b', 'o', '$' or '!', found " + describe_byte(symbol));
  }

  Input& input_;
  ParsedPattern& parsed_;
  int states_;
  CellCollector cells_;
  Point next_;
  std::int64_t count_ = 0;
  std::string used_;  // The unusual symbols so far.
};

/// Writes counted symbols, in lines of at most 70 columns.
class RleWriter {
 public:
  explicit RleWriter(Output& output) : output_(output) {}

  void put(std::int64_t count, char symbol) {
    if (count == 0) return;
    char* end = line_.data() + length_;
    if (count > 1) end = std::to_chars(end, end + longest_count, count).ptr;
    *end++ = symbol;
    const std::string_view token(line_.data() + length_, end);
    if (length_ + token.size() > columns) {
      end_line();
      token.copy(line_.data(), token.size());
    }
    length_ += token.size();
  }

  void end_line() {
    output_.write({line_.data(), std::exchange(length_, 0)});
    output_.write("\n");
  }

 private:
  static constexpr std::size_t columns = 70;
  static constexpr std::size_t longest_count = 19;

  Output& output_;
  std::array<char, columns + longest_count + 1> line_{};
  std::size_t length_ = 0;
};

}  // namespace

bool is_rle_header(std::string_view line) {
  return starts_in_any_case(line, "x") && trim_start(line.substr(1)).starts_with('=');
}

std::optional<std::size_t> find_pasted_rle_header(std::string_view line) {
  if (line.starts_with('!') || line.starts_with('#')) return std::nullopt;
  for (std::size_t start = 1; start < line.size(); ++start) {
    if (!is_rle_header(line.substr(start))) continue;
    std::string keys(line.substr(start, 80));
    std::erase_if(keys, [](char c) { return is_blank(c) || is_digit(c) || c == ','; });
    if (starts_in_any_case(keys, "x=y=rule=")) return start;
  }
  return std::nullopt;
}

bool is_rle_data(std::string_view line) {
  const std::string_view cells = line.substr(0, line.find('!'));
  if (cells.empty() || !has_only(cells, "0123456789bo$.ABCDEO \t")) return false;
  const bool counted = has_any_of(cells, "123456789") && has_any_of(cells, "bo");
  return counted || has_any_of(line, "$!");
}

ParsedPattern read_rle(Input& input, const ReadSettings& options) {
  ParsedPattern parsed;
  read_rle_preamble(input, parsed);
  check_rule(parsed, input, options);
  parsed.pattern.cells = RleReader(input, parsed, options.max_memory).read();
  return parsed;
}

void write_rle(Output& output, const Pattern& pattern, const WriteOptions& options) {
  const Box box = pattern.cells.bounding_box().value_or(Box::at({}, {}));
  require_short_sides(box);
  const bool far =
      std::min(box.left, box.top) < INT32_MIN || std::max(box.right, box.bottom) > INT32_MAX;
  if (far && options.on_warning) {
    options.on_warning(
        "the pattern reaches beyond 2^31, so Golly will open this RLE at the wrong place; it opens "
        ".mc rightly");
  }
  // Golly honours this line only if it comes first.
  output.write("#CXRLE " + state_fields(box.corner(), pattern) + "\n");
  write_comments(output, pattern);
  output.write("x = " + std::to_string(box.size().width) +
               ", y = " + std::to_string(box.size().height) +
               ", rule = " + to_string(RuleString{pattern.rule, pattern.bounds}) + "\n");

  RleWriter writer(output);
  Point next = box.corner();
  pattern.cells.for_each_run([&](Point start, std::int64_t length) {
    writer.put(start.y - next.y, '$');
    writer.put(start.x - (start.y == next.y ? next.x : box.left), 'b');
    writer.put(length, 'o');
    next = {start.x + length, start.y};
  });
  writer.put(1, '!');
  writer.end_line();
}

}  // namespace lanelife::io
