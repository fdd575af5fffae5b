// Between pattern files and universes. Link lanelife::io.
//
//   Universe universe = io::to_universe(io::load("gun.rle"));
//   io::save("later.rle", io::to_pattern(universe));
#pragma once

#include <utility>

#include <lanelife/export.h>
#include <lanelife/io.hpp>
#include <lanelife/universe.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife::io {

/// The pattern's rule, bounds and generation replace those of `options`.
inline Universe to_universe(Pattern pattern, UniverseOptions options = {}) {
  options.rule = pattern.rule;
  options.bounds = pattern.bounds;
  options.generation = pattern.generation;
  return Universe(std::move(pattern.cells), options);
}

/// A copy of the universe, with no name, author or comments.
inline Pattern to_pattern(const Universe& universe) {
  return {universe.cells(), universe.rule(), universe.bounds(), universe.generation()};
}

}  // namespace lanelife::io
LANELIFE_END_EXPORTS
