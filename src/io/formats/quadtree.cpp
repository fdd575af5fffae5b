#include "io/formats/quadtree.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>
#include <vector>

#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "io/collectors.hpp"
#include "io/parsed_pattern.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

constexpr int word_level = 6;
/// What a CellSet of runs takes, at most, for 64 cells of a row.
constexpr std::uint64_t sparse_word_bytes = 32;
/// What a universe takes for a square of 64x64 that has a live cell, with those that it wakes.
constexpr std::uint64_t sparse_square_bytes = 2048;

std::uint64_t leaf_row(std::uint64_t cells, int y) { return cells >> 8 * y & 0xFF; }

void enclose(std::optional<Box>& box, Box more) { box = enclosing(box.value_or(more), more); }

}  // namespace

/// Visits cells in reading order, by splitting a row of nodes into its upper and lower halves
/// until it is a row of leaves.
class Quadtree::Expansion {
 public:
  struct Placed {
    std::int64_t x;
    const Node* node;
  };
  /// Nodes of one level, side by side from left to right. None is empty.
  using NodeRow = std::vector<Placed>;

  Expansion(const Quadtree& tree, CellCollector& cells) : tree_(tree), cells_(cells) {}

  void visit(NodeRow nodes, std::int64_t y) {
    if (nodes.empty()) return;
    const int level = nodes.front().node->level;
    if (level <= leaf_level) {
      visit_leaves(nodes, y);
      return;
    }
    // This row, and two of up to twice its length.
    runtime::require_memory(5 * nodes.size() * sizeof(Placed), tree_.max_memory_,
                            "a row of the tree");
    const std::int64_t half = std::int64_t{1} << (level - 1);
    std::array<NodeRow, 2> halves;
    for (const auto& [x, node] : std::exchange(nodes, {})) {
      for (int i = 0; i < 4; ++i) {
        const Node& quarter = tree_.nodes_[node->quarters[i]];
        if (quarter.live) halves[i / 2].push_back({x + i % 2 * half, &quarter});
      }
    }
    visit(std::move(halves[0]), y);
    visit(std::move(halves[1]), y + half);
  }

 private:
  void visit_leaves(const NodeRow& nodes, std::int64_t y) {
    for (int row = 0; row < 8; ++row) {
      for (const Placed& leaf : nodes) {
        bits::for_each_run(leaf_row(leaf.node->cells, row), [&](int x, int length) {
          cells_.add_run({leaf.x + x, y + row}, length);
        });
      }
    }
  }

  const Quadtree& tree_;
  CellCollector& cells_;
};

void Quadtree::add_leaf(int level, std::uint64_t cells) {
  Node leaf{.level = level, .cells = cells};
  for (int y = 0; y < 8; ++y) {
    const std::uint64_t row = leaf_row(cells, y);
    if (row == 0) continue;
    enclose(leaf.live, {std::countr_zero(row), y, 63 - std::countl_zero(row), y});
    leaf.rows |= std::uint64_t{1} << y;
    ++leaf.words;
    leaf.squares = 1;
  }
  add(leaf);
}

void Quadtree::add_node(int level, const Quarters& quarters) {
  const std::int64_t half = std::int64_t{1} << (level - 1);
  Node node{.level = level, .quarters = quarters};
  for (int i = 0; i < 4; ++i) {
    const std::size_t number = quarters[i];
    if (number == 0) continue;
    if (number > root() || nodes_[number].level != level - 1) {
      throw Error(ErrorCode::parse, "node " + std::to_string(number) +
                                        " is not an earlier node of level " +
                                        std::to_string(level - 1));
    }
    Node& quarter = nodes_[number];
    quarter.used = true;
    if (!quarter.live) continue;
    const Point offset{i % 2 * half, i / 2 * half};
    const Box live = *quarter.live;
    enclose(node.live, {live.left + offset.x, live.top + offset.y, live.right + offset.x,
                        live.bottom + offset.y});
    if (level <= leaf_level) node.cells |= quarter.cells << (8 * offset.y + offset.x);
    if (level <= word_level) node.rows |= quarter.rows << offset.y;
    node.words = runtime::saturating_sum(node.words, quarter.words);
    node.squares = runtime::saturating_sum(node.squares, quarter.squares);
  }
  if (level <= word_level) {
    node.words = std::popcount(node.rows);
    node.squares = node.live ? 1 : 0;
  }
  add(node);
}

void Quadtree::add(const Node& node) {
  runtime::require_memory(nodes_.size() * sizeof(Node), max_memory_, "the tree");
  nodes_.push_back(node);
}

std::optional<std::size_t> Quadtree::unused_node() const {
  for (std::size_t number = 1; number < root(); ++number) {
    if (!nodes_[number].used) return number;
  }
  return std::nullopt;
}

std::uint64_t Quadtree::expanded_bytes() const {
  const Node& top = nodes_.back();
  if (!top.live) return 0;
  require_short_sides(*top.live);
  return std::min(runtime::saturating_product(top.squares, sparse_square_bytes),
                  board_bytes(top.live->size()));
}

void Quadtree::require_room() const {
  const Node& top = nodes_.back();
  const Box live = top.live.value_or(Box{});
  require_short_sides(live);
  const std::uint64_t as_runs = runtime::saturating_product(top.words, sparse_word_bytes);
  runtime::require_memory(std::min(as_runs, board_bytes(live.size())), max_memory_,
                          "the " + to_string(live.size()) + " pattern");
}

CellSet Quadtree::cells() const {
  const Node& top = nodes_.back();
  if (!top.live) return {};
  require_room();
  const Box live = *top.live;
  CellCollector collector(live.size(), max_memory_);
  Expansion(*this, collector).visit({{-live.left, &top}}, -live.top);
  CellSet cells = std::move(collector).finish();
  cells.translate(root_corner(top.level) + live.corner());
  return cells;
}

}  // namespace lanelife::io
