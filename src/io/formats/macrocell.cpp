// Golly's macrocell format: a quadtree, with a node on each line and the root last.
//
//   [M2] (lanelife)
//   #R B3/S23
//   #G 4
//   .*$..*$***$      a leaf of 8x8 cells
//   4 0 0 0 1        level 4, with node 1 as its south-east quarter
#include <algorithm>
#include <array>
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
  const int count = parsed.rule ? parsed.rule->states() : 2;
  std::uint64_t cells = 0;
  for (int i = 0; i < 4; ++i) {
    cells |= std::uint64_t{is_live_state(states[i], count)} << (i / 2 * 8 + i % 2);
  }
  return cells;
}

/// Says whether the node has a state besides dead and alive.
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

/// A few lines of this format can stand for more cells than any memory holds.
CellSet expand(const Quadtree& tree, const Input& input, Location where) {
  constexpr std::uint64_t gibibyte = 1 << 30;
  const std::uint64_t bytes = input.at(where, [&] { return tree.expanded_bytes(); });
  if (bytes >= gibibyte) {
    const std::string advice = "; HashLife, as in Golly, runs such a tree without expanding it";
    try {
      tree.require_room();
    } catch (const Error& error) {
      input.fail(where, error.what() + advice, error.code());
    }
    input.warn(where, "the tree expands to about " + runtime::format_bytes(bytes) +
                          " when it is run" + advice);
  }
  return input.at(where, [&] { return tree.cells(); });
}

int level_of_root(Box live) {
  for (int level = Quadtree::leaf_level + 1; level < Quadtree::top_level; ++level) {
    const std::int64_t side = std::int64_t{1} << level;
    if (Box::at(Quadtree::root_corner(level), {side, side}).contains(live)) return level;
  }
  return Quadtree::top_level;
}

/// Builds the tree from runs in reading order, and writes each node as soon as it is complete. So
/// it holds one row of nodes for each level, and a table that lets equal nodes share a line.
class TreeWriter {
 public:
  TreeWriter(Output& output, int root_level, std::uint64_t max_memory)
      : output_(output), root_level_(root_level), max_memory_(runtime::memory_limit(max_memory)) {}

  /// `start` counts from the root's top left cell.
  void add_run(Point start, std::int64_t length) {
    make_room(length / 8);
    for (std::int64_t done = 0; done < length;) {
      const std::int64_t x = start.x + done;
      const std::int64_t count = std::min(length - done, 8 - x % 8);
      node_at(Quadtree::leaf_level, {x / 8, start.y / 8})[0] |= bits::low_mask(count)
                                                                << (start.y % 8 * 8 + x % 8);
      done += count;
    }
  }

  void finish() {
    for (int level = Quadtree::leaf_level; level <= root_level_; ++level) write_row(level);
  }

 private:
  /// The numbers of a node's quarters. A leaf has its cells in the first element.
  using Node = std::array<std::uint64_t, 4>;

  struct Level {
    std::int64_t y = 0;
    std::map<std::int64_t, Node> row;  ///< The unwritten nodes at `y` that have a live cell, by x.
    std::map<Node, std::uint64_t> numbers;
  };

  /// What an entry of either map takes, with the allocator's overhead.
  static constexpr std::uint64_t entry_bytes = 96;
  /// 96 MiB. A large soup, whose nodes are all different, would otherwise fill the memory.
  static constexpr std::uint64_t most_remembered = 1 << 20;

  /// `position` counts in nodes of this level.
  Node& node_at(int level, Point position) {
    if (levels_[level].y != position.y) write_row(level);
    levels_[level].y = position.y;
    const auto [entry, added] = levels_[level].row.try_emplace(position.x);
    if (added) {
      ++unwritten_;
      make_room(0);
    }
    return entry->second;
  }

  void write_row(int level) {
    for (auto& row = levels_[level].row; !row.empty();) {
      const auto [x, node] = *row.begin();
      row.erase(row.begin());
      --unwritten_;
      const std::uint64_t number = number_of(level, node);
      const std::int64_t y = levels_[level].y;
      if (level < root_level_) node_at(level + 1, {x / 2, y / 2})[y % 2 * 2 + x % 2] = number;
    }
  }

  /// Writes the node, unless an equal one is in the table.
  std::uint64_t number_of(int level, const Node& node) {
    make_room(1);
    const auto [entry, added] = levels_[level].numbers.try_emplace(node, written_ + 1);
    if (added) {
      ++written_;
      ++remembered_;
      output_.write(level == Quadtree::leaf_level ? leaf_line(node[0]) : node_line(level, node));
    }
    return entry->second;
  }

  /// The table only shortens the file, since equal nodes may be repeated, so it is dropped first.
  void make_room(std::uint64_t entries) {
    const std::uint64_t bytes = runtime::saturating_product(unwritten_ + entries, entry_bytes);
    runtime::require_memory(bytes, max_memory_, "the macrocell tree");
    if (remembered_ < most_remembered && remembered_ * entry_bytes <= max_memory_ - bytes) return;
    for (Level& level : levels_) level.numbers.clear();
    remembered_ = 0;
  }

  static std::string leaf_line(std::uint64_t cells) {
    std::string text;
    for (; cells != 0; cells >>= 8) {
      for (std::uint64_t row = cells & 0xFF; row != 0; row >>= 1) text += row % 2 != 0 ? '*' : '.';
      text += '$';
    }
    return text + '\n';
  }

  static std::string node_line(int level, const Node& quarters) {
    std::string text = std::to_string(level);
    for (const std::uint64_t quarter : quarters) text.append(" ").append(std::to_string(quarter));
    return text + '\n';
  }

  Output& output_;
  int root_level_;
  std::uint64_t max_memory_;
  std::array<Level, Quadtree::top_level + 1> levels_;
  std::uint64_t written_ = 0;
  std::uint64_t unwritten_ = 0;   // The entries of every Level::row.
  std::uint64_t remembered_ = 0;  // The entries of every Level::numbers.
};

}  // namespace

bool is_macrocell_header(std::string_view line) { return starts_in_any_case(line, "[M2]"); }

ParsedPattern read_macrocell(Input& input, const ReadSettings& options) {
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
      input.warn(parsed.where, marks_warning);
    }
  }
  // The format has no end marker, so the last node of a truncated file looks like a root.
  if (const std::optional<std::size_t> node = tree.unused_node()) {
    input.warn(parsed.where, "node " + std::to_string(*node) +
                                 " is not part of the last one, so the file may be cut off");
  }
  parsed.pattern.cells = expand(tree, input, parsed.where);
  return parsed;
}

void write_macrocell(Output& output, const Pattern& pattern, const WriteOptions& options) {
  const Box live = pattern.cells.bounding_box().value_or(Box{});
  require_short_sides(live);
  output.write("[M2] (lanelife)\n#R " + to_string(RuleString{pattern.rule, pattern.bounds}) +
               "\n#G " + std::to_string(pattern.generation) + "\n");
  write_comments(output, pattern);

  const int level = level_of_root(live);
  TreeWriter tree(output, level, options.max_memory);
  pattern.cells.for_each_run([&](Point start, std::int64_t length) {
    tree.add_run(start - Quadtree::root_corner(level), length);
  });
  tree.finish();
}

}  // namespace lanelife::io
