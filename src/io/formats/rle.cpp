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

void read_rle_header(Input& input, ParsedPattern& parsed) {
  parsed.where = input.location();
  Fields fields(input);
  const auto side = [&](std::string_view key, const std::string& what) {
    fields.expect(key);
    fields.expect("=");
    const auto cells = fields.number<std::int64_t>(what, 0, INT64_MAX);
    fields.accept(",");
    return cells;
  };
  const std::int64_t width = side("x", "the width");
  parsed.size = {width, side("y", "the height")};
  if (fields.rest().empty()) return;
  fields.expect("rule");
  fields.expect("=");
  if (has_any_of(fields.rest(), "$!")) {
    input.fail(fields.location(), "the cells must start on the line after the rule");
  }
  if (!fields.rest().empty()) parsed.rule.emplace(fields.rest(), fields.location());
}

/// Reads up to the first cell.
void read_rle_preamble(Input& input, ParsedPattern& parsed) {
  for (input.skip_space(); input.peek() != Input::end_of_file; input.skip_space()) {
    const std::string_view line = input.peek_line();
    if (line.starts_with('#')) {
      read_comment_line(input, parsed);
    } else if (parsed.size) {
      return;
    } else if (is_rle_header(line)) {
      read_rle_header(input, parsed);
    } else if (is_rle_data(line)) {
      parsed.where = input.location();
      return;
    } else {
      keep_comment(input.read_line(), parsed, input);  // A title: detection saw RLE below it.
    }
  }
}

class RleReader {
 public:
  RleReader(Input& input, ParsedPattern& parsed, std::uint64_t max_memory)
      : input_(input),
        parsed_(parsed),
        life_history_(parsed.rule && parsed.rule->is_life_history()),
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
      add_cells(life_history_ ? is_alive_in_history(symbol) : is_alive(symbol));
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

  bool is_alive_in_history(int symbol) {
    if (symbol == 'F') {
      input_.fail(input_.location(), "'F' is LifeHistory's state 6, which does not behave as Life",
                  ErrorCode::unsupported);
    }
    if (symbol != '.' && (symbol < 'A' || symbol > 'E')) fail_at_stray(symbol);
    if (symbol >= 'B' && first_use_of('B')) input_.warn(input_.location(), life_history_warning);
    return symbol == 'A' || symbol == 'C' || symbol == 'E';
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
  bool life_history_;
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

bool is_rle_data(std::string_view line) {
  const std::string_view cells = line.substr(0, line.find('!'));
  if (cells.empty() || !has_only(cells, "0123456789bo$.ABCDEO \t")) return false;
  const bool counted = has_any_of(cells, "123456789") && has_any_of(cells, "bo");
  return counted || has_any_of(line, "$!");
}

ParsedPattern read_rle(Input& input, const ReadOptions& options) {
  ParsedPattern parsed;
  read_rle_preamble(input, parsed);
  check_rule(parsed, input, options);
  parsed.pattern.cells = RleReader(input, parsed, options.max_memory).read();
  return parsed;
}

void write_rle(Output& output, const Pattern& pattern, const WriteOptions& /*options*/) {
  const Box box = pattern.cells.bounding_box().value_or(Box::at({}, {}));
  require_short_sides(box);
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
