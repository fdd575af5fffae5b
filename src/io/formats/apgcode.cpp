// The names of objects in the Catagolue census. A glider is xq4_153:
//
//   xq4   a spaceship of period 4; xp is an oscillator, and xs a still life with its population
//   153   columns of a strip five rows high, in base 32 with the lowest bit on top:  ###
//                                                                                    ..#
//                                                                                    .#.
// w and x are two and three empty columns, y0 to yz are 4 to 39, and z starts the next strip.
// A rule may follow, as in Catagolue's addresses: xq4_153/b3s23.
#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "io/collectors.hpp"
#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/stream/text.hpp"

namespace lanelife::io {
namespace {

constexpr int strip_height = 5;

/// From 0 to 35, or -1.
int base_36(int symbol) {
  const char lower = to_lower(static_cast<char>(symbol));
  if (is_digit(lower)) return lower - '0';
  return lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : -1;
}

int take_digit(Input& input) {
  const int digit = base_36(input.peek());
  if (input.peek() == '_') {
    input.fail(input.location(), "a second '_' belongs to a pattern with more than two states",
               ErrorCode::unsupported);
  }
  if (digit < 0) input.fail("expected a digit or a letter, found " + describe_byte(input.peek()));
  input.skip();
  return digit;
}

/// A rule or closing markup may follow a code directly.
constexpr bool ends_code(char symbol) {
  return is_space(symbol) || symbol == '/' || symbol == '`' || symbol == '[';
}

CellSet read_strips(Input& input, std::uint64_t max_memory) {
  RunSorter cells(max_memory);
  Point next;
  do {
    const char symbol = to_lower(static_cast<char>(input.peek()));
    const int column = take_digit(input);
    if (symbol == 'z') {
      next = {0, next.y + strip_height};
    } else if (symbol == 'y') {
      next.x += 4 + take_digit(input);
    } else if (symbol == 'w' || symbol == 'x') {
      next.x += symbol == 'w' ? 2 : 3;
    } else {
      for (int row = 0; row < strip_height; ++row) {
        if ((column >> row & 1) == 0) continue;
        input.at(input.location(), [&] { cells.add({next.x, next.y + row}); });
      }
      ++next.x;
    }
  } while (input.peek() != Input::end_of_file && !ends_code(static_cast<char>(input.peek())));
  return input.at(input.location(), [&] { return std::move(cells).finish(); });
}

}  // namespace

bool is_apgcode(std::string_view word) {
  word = word.substr(0, word.find_first_of("/`["));
  const std::size_t bar = word.find('_');
  const auto in_code = [](char symbol) { return symbol == '_' || base_36(symbol) >= 0; };
  if (bar == std::string_view::npos || !std::ranges::all_of(word, in_code)) return false;
  if (word.starts_with("ov_") || word.starts_with("zz_")) return true;
  const auto has_prefix = [&](std::string_view kind) { return starts_in_any_case(word, kind); };
  return (has_prefix("xs") || has_prefix("xp") || has_prefix("xq") || has_prefix("yl")) &&
         bar > 2 && has_only(word.substr(2, bar - 2), "0123456789");
}

ParsedPattern read_apgcode(Input& input, const ReadSettings& options) {
  ParsedPattern parsed{.size_is_measured = true};
  for (skip_markup(input); input.peek() != Input::end_of_file; skip_markup(input)) {
    const std::string_view line = input.peek_line();
    if (is_apgcode(first_word(line))) break;
    if (!has_any_of(line.substr(0, 1), "#!") && !is_title(line)) break;
    read_comment_line(input, parsed);
  }
  if (!is_apgcode(first_word(input.peek_line()))) {
    input.fail("expected an apgcode, found " + quote(input.peek_line()));
  }
  check_rule(parsed, input, options);
  parsed.where = input.location();
  std::string_view line = input.peek_line();
  const std::string code(line.begin(), std::ranges::find_if(line, ends_code));
  if (!starts_in_any_case(code, "x")) {
    input.fail(parsed.where, "this apgcode holds no cells: only those with xs, xp or xq do",
               ErrorCode::unsupported);
  }
  const std::string number = code.substr(2, code.find('_') - 2);
  input.skip(code.find('_') + 1);

  Pattern& pattern = parsed.pattern;
  pattern.cells = read_strips(input, options.max_memory);
  const std::string population = std::to_string(pattern.cells.population());
  if (starts_in_any_case(code, "xs") && number != population) {
    input.fail(parsed.where, "the apgcode states " + number + " cells but holds " + population);
  }
  if (input.peek() == '/') {
    input.skip();
    line = input.peek_line();
    const std::string_view rule = take_until(line, "`[ \t");
    parsed.rule.emplace(rule, input.location());
    input.skip(rule.size());
  }
  skip_markup(input);
  if (input.peek() != Input::end_of_file) {
    input.fail("expected nothing after the apgcode, found " + quote(input.peek_line()));
  }
  if (const auto box = pattern.cells.bounding_box())
    parsed.size = {box->right + 1, box->bottom + 1};
  if (pattern.name.empty() && code.size() < Input::line_sample) pattern.name = code;
  return parsed;
}

}  // namespace lanelife::io
