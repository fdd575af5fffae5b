// What the layers above the engine may reach inside its public classes.
#pragma once

#include <cstdint>
#include <memory>

#include <lanelife/cell_set.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/universe.hpp>

namespace lanelife::engine {

struct Context;
class World;

struct Internals {
  /// Tells the choice of layout that `generations` are to come, in however many calls.
  static void expect(Universe& universe, std::uint64_t generations);
  /// The universe's own cells, with no copy. Valid until the universe changes.
  static CellSet borrow_cells(Universe& universe);
  /// Frees what memory it can, and returns the bytes left under the limit. That is at least 1, so
  /// it can be passed on as a `max_memory`.
  static std::uint64_t spare_memory(Universe& universe);

  /// The least `max_memory` with which the engine can step such a board.
  static std::uint64_t least_working_bytes(const Engine& engine, Size board);

  // For the cycle search, which steps worlds of its own.
  static const std::shared_ptr<Context>& context(Engine& engine);
  static const std::shared_ptr<Context>& context(const Universe& universe);
  static World& world(Universe& universe);
  /// Gives a universe a world of its own context that is `generations` further on, or else throws
  /// and leaves it as it was.
  static void replace_world(Universe& universe, std::uint64_t generations,
                            std::unique_ptr<World> world);
};

/// Engine::step, for callers that make their own context.
std::uint64_t step(Context& context, const BoardView& board, std::uint64_t generations,
                   const StepOptions& options = {});

}  // namespace lanelife::engine
