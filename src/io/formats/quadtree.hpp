// The tree in a macrocell file. A node of level k is a square of 2^k cells a side, made of four
// earlier nodes. Nodes are shared, so a few of them can stand for any number of cells.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include <lanelife/cell_set.hpp>

namespace lanelife::io {

class Quadtree {
 public:
  /// A leaf is 8x8, with cell (x, y) in bit 8y + x.
  static constexpr int leaf_level = 3;
  /// A node of this level spans every coordinate.
  static constexpr int top_level = 63;

  /// Nodes count from 1, and 0 is empty at every level. The order is NW, NE, SW, SE.
  using Quarters = std::array<std::size_t, 4>;

  /// Golly's place for the top left cell of a root.
  static constexpr Point root_corner(int level) {
    const std::int64_t half = std::int64_t{1} << (level - 1);
    return {-half, 1 - half};
  }

  explicit Quadtree(std::uint64_t max_memory) : max_memory_(max_memory) {}

  /// The number of the last node, which is the root.
  [[nodiscard]] std::size_t root() const { return nodes_.size() - 1; }

  /// A level under leaf_level uses only the top left of the 8x8 cells.
  void add_leaf(int level, std::uint64_t cells);
  /// Throws unless each quarter is 0 or a node of the level below.
  void add_node(int level, const Quarters& quarters);

  /// The first node that is neither the root nor a part of another.
  [[nodiscard]] std::optional<std::size_t> unused_node() const;

  /// About how much memory the root's cells take to run.
  [[nodiscard]] std::uint64_t expanded_bytes() const;
  /// Throws if they are too many to load.
  void require_room() const;
  /// The root's cells, at Golly's coordinates. Refuses too many of them before it visits any.
  [[nodiscard]] CellSet cells() const;

 private:
  struct Node {
    int level = 0;
    bool used = false;
    Quarters quarters{};
    std::uint64_t cells = 0;    ///< Up to leaf_level.
    std::optional<Box> live{};  ///< From the node's top left.
    std::uint64_t rows = 0;     ///< Up to 64x64: a bit for each row with a live cell.
    std::uint64_t words = 0;    ///< How many aligned spans of 64 cells have a live one.
    std::uint64_t squares = 0;  ///< The same for squares of 64x64.
  };
  class Expansion;

  void add(const Node& node);

  std::uint64_t max_memory_;
  std::deque<Node> nodes_{1};
};

}  // namespace lanelife::io
