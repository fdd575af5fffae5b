#pragma once

#include <cstdint>

#include <lanelife/universe.hpp>

#include "engine/world.hpp"

namespace lanelife::test {

/// The engine's world, and a universe that skips nothing, kept in step.
class Twins {
 public:
  Twins(const CellSet& cells, const UniverseOptions& options, const engine::LayoutPolicy& policy)
      : context_(
            {.rule = options.rule, .edges = options.bounds.edges, .max_memory = options.max_memory},
            engine::choose_kernel(""), policy),
        world_(context_, options.bounds, cells),
        plain_(cells, {.rule = options.rule, .bounds = options.bounds, .skip_idle = false}) {}
  Twins(const CellSet& cells, const UniverseOptions& options)
      : Twins(cells, options, engine::machine_policy()) {}

  void step(std::uint64_t generations) {
    world_.advance(generations);
    plain_.step(generations);
  }
  void set(Point cell, bool alive) {
    world_.set(cell, alive);
    plain_.set(cell, alive);
  }
  void paint(const Board& board, Point corner) {
    for (std::int64_t y = 0; y < board.height(); ++y) {
      for (std::int64_t x = 0; x < board.width(); ++x) set(corner + Point{x, y}, board.get({x, y}));
    }
  }

  [[nodiscard]] bool is_sparse() const { return world_.is_sparse(); }
  [[nodiscard]] std::uint64_t free_gliders() const { return world_.free_gliders(); }
  [[nodiscard]] bool agree() const {
    return world_.copy_cells() == plain_.cells() && world_.population() == plain_.population() &&
           world_.bounding_box() == plain_.bounding_box();
  }

 private:
  engine::Context context_;
  engine::World world_;
  Universe plain_;
};

}  // namespace lanelife::test
