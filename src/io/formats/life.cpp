// Life 1.05, which has blocks of rows, and Life 1.06, which lists live cells. Both give absolute
// coordinates. Golly lets either hold the other's lines, so one reader serves both.
//
//   #Life 1.05     #Life 1.06
//   #D A comment   0 -1
//   #R 23/36       1 0
//   #P -1 -1       -1 1
//   .*             0 1
//   ..*            1 1
//   ***
#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "io/collectors.hpp"
#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/stream/fields.hpp"
#include "io/stream/text.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

Point read_point(Fields& fields) {
  const auto coordinate = [&](const std::string& what) {
    fields.accept("+");
    return fields.number(what, -max_coordinate, max_coordinate);
  };
  const std::int64_t x = coordinate("x");
  if (!fields.accept(",")) fields.accept(";");
  const std::int64_t y = coordinate("y");
  if (!fields.rest().empty()) fields.fail_expecting("the end of the line");
  return {x, y};
}

class LifeReader {
 public:
  LifeReader(Input& input, std::uint64_t max_memory) : input_(input), cells_(max_memory) {}

  ParsedPattern read() && {
    for (input_.skip_space(); input_.peek() != Input::end_of_file; input_.skip_space()) {
      read_line(input_.peek_line());
    }
    parsed_.pattern.cells = input_.at(parsed_.where, [&] { return std::move(cells_).finish(); });
    return std::move(parsed_);
  }

 private:
  void read_line(std::string_view line) {
    if (is_life_header(line)) {
      parsed_.where = input_.location();
      input_.read_line();
    } else if (is_life_block(line) || (in_cells_ && has_tag(line, "#P"))) {
      Fields fields(input_);
      fields.expect("#P");
      next_row_ = read_point(fields);
      in_cells_ = true;
    } else if (has_tag(line, "#R")) {
      Fields fields(input_);
      fields.word();
      parsed_.rule.emplace(fields.rest(), fields.location());
    } else if (has_tag(line, "#N") && trim_start(line.substr(2)).empty()) {
      parsed_.rule.reset();  // "Normal" rules.
      input_.read_line();
    } else if (is_comment(line)) {
      keep_comment(input_.read_line(), parsed_, input_);
    } else if (is_digit(line.front()) || line.front() == '-' || line.front() == '+') {
      Fields fields(input_);
      add(read_point(fields));
      in_cells_ = true;
    } else {
      read_row();
      in_cells_ = true;
    }
  }

  /// After the first cell, "#.#" is a row in the wrong symbols, and must not be taken for a
  /// comment.
  [[nodiscard]] bool is_comment(std::string_view line) const {
    if (line.front() == '#') return !in_cells_ || line == "#" || !has_only(line, "#. \t");
    return line.front() == '!' || (!in_cells_ && is_title(line));
  }

  void read_row() {
    constexpr std::string_view live = "*OoXx";
    for (Point cell = next_row_;; ++cell.x, input_.skip()) {
      const auto symbol = static_cast<char>(input_.peek());
      if (symbol == '.') continue;
      if (live.find(symbol) == std::string_view::npos) break;
      if (std::max(cell.x, cell.y) > max_coordinate) input_.fail("the cell lies beyond 2^62");
      add(cell);
    }
    const Location end = input_.location();
    const int symbol = input_.peek();
    input_.skip_blanks();
    if (input_.peek() != Input::end_of_file && !is_line_break(input_.peek())) {
      input_.fail(end, "expected '.' or '*', found " + describe_byte(symbol));
    }
    ++next_row_.y;
  }

  void add(Point cell) {
    input_.at(input_.location(), [&] { cells_.add(cell); });
  }

  Input& input_;
  ParsedPattern parsed_{.corner = Point{}};
  RunSorter cells_;
  Point next_row_;
  bool in_cells_ = false;
};

}  // namespace

bool is_life_header(std::string_view line) {
  return starts_in_any_case(line, "#Life") && trim_start(line.substr(5)).starts_with("1.0");
}

bool is_life_block(std::string_view line) {
  return starts_in_any_case(line, "#P") && has_only(line.substr(2), "0123456789+-, \t") &&
         has_any_of(line, "0123456789");
}

ParsedPattern read_life(Input& input, const ReadSettings& options) {
  return LifeReader(input, options.max_memory).read();
}

void write_life_106(Output& output, const Pattern& pattern, const WriteOptions& options) {
  constexpr std::uint64_t shortest_line = 4;
  runtime::require_memory(runtime::saturating_product(pattern.cells.population(), shortest_line),
                          options.max_memory, "a list of every live cell");
  output.write("#Life 1.06\n");
  pattern.cells.for_each_run([&](Point start, std::int64_t length) {
    const std::string y = std::to_string(start.y) + "\n";
    for (std::int64_t x = start.x; x < start.x + length; ++x) {
      output.write(std::to_string(x) + " ");
      output.write(y);
    }
  });
}

}  // namespace lanelife::io
