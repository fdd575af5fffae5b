#pragma once

#include <cstdint>

#include <lanelife/cell_set.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/universe.hpp>

#include "engine/workshop.hpp"

namespace lanelife::engine {

/// What the layers above the engine may reach inside the public classes.
struct Internals {
  static Workshop& workshop(Engine& engine);
  static Workshop& workshop(Universe& universe);
  /// Gives a universe the cells that it would have after `generations`, or else throws and leaves
  /// it as it was.
  static void jump(Universe& universe, std::uint64_t generations, CellSet cells);
};

}  // namespace lanelife::engine
