// Golly's macrocell format: a quadtree, with a node on each line and the root last.
//
//   [M2] (lanelife)
//   #R B3/S23
//   #G 4
//   .*$..*$***$      a leaf of 8x8 cells
//   4 0 0 0 1        level 4, with node 1 as its south-east quarter
#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "board/bits.hpp"
#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/formats/quadtree.hpp"
#include "io/stream/fields.hpp"
#include "io/stream/text.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

void expect_end(const Fields& fields) {
  if (!fields.rest().empty()) fields.fail_expecting("the end of the line");
}

void read_macrocell_comment(Input& input, ParsedPattern& parsed) {
  Fields fields(input);
  const Location where = fields.location();
  if (has_tag(fields.line(), "#R")) {
    fields.word();
    parsed.rule.emplace(fields.rest(), fields.location());
  } else if (has_tag(fields.line(), "#G")) {
    fields.word();
    parsed.pattern.generation = fields.number<std::uint64_t>("the generation", 0, UINT64_MAX);
    expect_end(fields);
  } else if (has_tag(fields.line(), "#FRAMES")) {
    input.fail(where, "this is a timeline, which holds many patterns", ErrorCode::unsupported);
  } else {
    keep_comment(fields.line(), parsed, input);
  }
}

std::uint64_t read_leaf(Input& input) {
  std::uint64_t cells = 0;
  int x = 0;
  int y = 0;
  for (int symbol = input.peek(); symbol != Input::end_of_file && !is_space(symbol);
       symbol = input.peek()) {
    if (symbol != '.' && symbol != '*' && symbol != '$') {
      input.fail("expected '.', '*' or '$', found " + describe_byte(symbol));
    }
    if (y == 8 || (x == 8 && symbol != '$')) input.fail("the leaf is larger than 8x8");
    if (symbol == '$') {
      x = 0;
      ++y;
    } else {
      cells |= std::uint64_t{symbol == '*'} << (8 * y + x++);
    }
    input.skip();
  }
  expect_end(Fields(input));
  return cells;
}

/// Golly's many-state algorithms write no leaves, but nodes of level 1 that hold four states.
std::uint64_t cells_of_states(const Quadtree::Quarters& states, const ParsedPattern& parsed) {
  const bool life_history = parsed.rule && parsed.rule->is_life_history();
  std::uint64_t cells = 0;
  for (int i = 0; i < 4; ++i) {
    if (states[i] > (life_history ? 5 : 1)) {
      throw Error(ErrorCode::unsupported, "state " + std::to_string(states[i]) +
                                              " belongs to a pattern with more than two states");
    }
    cells |= states[i] % 2 << (i / 2 * 8 + i % 2);
  }
  return cells;
}

/// Says whether the node has a state of LifeHistory besides dead and alive.
bool read_node(Input& input, const ParsedPattern& parsed, Quadtree& tree) {
  const Location where = input.location();
  if (!is_digit(input.peek())) {
    const std::uint64_t cells = read_leaf(input);
    input.at(where, [&] { tree.add_leaf(Quadtree::leaf_level, cells); });
    return false;
  }
  Fields fields(input);
  const int level = fields.number("the level", 1, Quadtree::top_level);
  Quadtree::Quarters quarters{};
  for (std::size_t& quarter : quarters) quarter = fields.number<std::size_t>("a node", 0, SIZE_MAX);
  expect_end(fields);
  input.at(where, [&] {
    if (level == 1) {
      tree.add_leaf(level, cells_of_states(quarters, parsed));
    } else {
      tree.add_node(level, quarters);
    }
  });
  return level == 1 && std::ranges::max(quarters) > 1;
}

/// The squares of one level that have a live cell, by row and column.
template <class Content>
using Grid = std::map<std::pair<std::int64_t, std::int64_t>, Content>;

int level_of_root(Box live) {
  for (int level = Quadtree::leaf_level + 1; level < Quadtree::top_level; ++level) {
    const std::int64_t side = std::int64_t{1} << level;
    if (Box::at(Quadtree::root_corner(level), {side, side}).contains(live)) return level;
  }
  return Quadtree::top_level;
}

Grid<std::uint64_t> leaves_of(const CellSet& cells, Point corner, std::uint64_t max_memory) {
  constexpr std::uint64_t bytes_per_leaf = 160;  // In the grids and in the table of numbers.
  Grid<std::uint64_t> leaves;
  cells.for_each_run([&](Point start, std::int64_t length) {
    runtime::require_memory(runtime::saturating_product(leaves.size() + length / 8, bytes_per_leaf),
                            max_memory, "the macrocell tree");
    const auto [first, y] = start - corner;
    for (std::int64_t done = 0; done < length;) {
      const std::int64_t x = first + done;
      const std::int64_t count = std::min(length - done, 8 - x % 8);
      leaves[{y / 8, x / 8}] |= bits::low_mask(count) << (y % 8 * 8 + x % 8);
      done += count;
    }
  });
  return leaves;
}

std::string node_text(int /*level*/, std::uint64_t cells) {
  std::string text;
  for (; cells != 0; cells >>= 8) {
    for (std::uint64_t row = cells & 0xFF; row != 0; row >>= 1) text += row % 2 != 0 ? '*' : '.';
    text += '$';
  }
  return text;
}

std::string node_text(int level, const Quadtree::Quarters& quarters) {
  std::string text = std::to_string(level);
  for (const std::size_t quarter : quarters) text.append(" ").append(std::to_string(quarter));
  return text;
}

/// Writes each different square once, counting it in `written`, and returns the level above.
template <class Content>
Grid<Quadtree::Quarters> write_level(Output& output, int level, const Grid<Content>& squares,
                                     std::size_t& written) {
  std::map<Content, std::size_t> numbers;
  Grid<Quadtree::Quarters> above;
  for (const auto& [place, content] : squares) {
    std::size_t& number = numbers[content];
    if (number == 0) {
      number = ++written;
      output.write(node_text(level, content) + "\n");
    }
    const auto [row, column] = place;
    above[{row / 2, column / 2}][row % 2 * 2 + column % 2] = number;
  }
  return above;
}

}  // namespace

bool is_macrocell_header(std::string_view line) { return starts_in_any_case(line, "[M2]"); }

ParsedPattern read_macrocell(Input& input, const ReadOptions& options) {
  ParsedPattern parsed{.corner = Point{}};
  Quadtree tree(options.max_memory);
  bool warned_of_marks = false;
  for (input.skip_space(); input.peek() != Input::end_of_file; input.skip_space()) {
    const std::string line = input.read_line();
    if (is_macrocell_header(line)) break;
    keep_comment(line, parsed, input);  // A title: detection saw the header below it.
  }
  for (input.skip_space(); input.peek() != Input::end_of_file; input.skip_space()) {
    if (input.peek() == '#') {
      read_macrocell_comment(input, parsed);
      continue;
    }
    if (tree.root() == 0) check_rule(parsed, input, options);
    parsed.where = input.location();
    if (read_node(input, parsed, tree) && !std::exchange(warned_of_marks, true)) {
      input.warn(parsed.where, life_history_warning);
    }
  }
  // The format has no end marker, so the last node of a truncated file looks like a root.
  if (const std::optional<std::size_t> node = tree.unused_node()) {
    input.warn(parsed.where, "node " + std::to_string(*node) +
                                 " is not part of the last one, so the file may be cut off");
  }
  parsed.pattern.cells = input.at(parsed.where, [&] { return tree.cells(); });
  return parsed;
}

void write_macrocell(Output& output, const Pattern& pattern, const WriteOptions& options) {
  const Box live = pattern.cells.bounding_box().value_or(Box{});
  require_short_sides(live);
  output.write("[M2] (lanelife)\n#R " + to_string(RuleString{pattern.rule, pattern.bounds}) +
               "\n#G " + std::to_string(pattern.generation) + "\n");
  write_comments(output, pattern);

  const int top = level_of_root(live);
  std::size_t written = 0;
  Grid<Quadtree::Quarters> squares = write_level(
      output, Quadtree::leaf_level,
      leaves_of(pattern.cells, Quadtree::root_corner(top), options.max_memory), written);
  for (int level = Quadtree::leaf_level + 1; level <= top; ++level) {
    squares = write_level(output, level, squares, written);
  }
}

}  // namespace lanelife::io
