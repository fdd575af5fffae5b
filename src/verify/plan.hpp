// Which cases are run. A family is a function that lists recipes; the rest of the work, from
// fitting sizes to thinning for a share, is done here for all of them.
#pragma once

#include <cstdint>
#include <functional>
#include <iterator>
#include <random>
#include <span>
#include <vector>

#include <lanelife/verify.hpp>

#include "verify/setup.hpp"

namespace lanelife::verify {

struct World {
  Rule rule{};
  Edges edges{};
};

/// What the subjects of a plan can be asked to do.
struct Scope {
  std::vector<World> worlds;  ///< Those that every family gets.
  /// False for a plugin, which has no other rules or edges, and no tunings or threads to set.
  bool engine = true;
  bool many_generations = true;
  /// The supported size that is nearest.
  std::function<Size(Size)> fit = [](Size size) { return size; };
};

Scope engine_scope();
Scope plugin_scope(const Plugin& plugin);

struct Call {
  std::int64_t generations;
  Setup setup;
};

using Fill = std::function<Board(Size size)>;

/// A board, not yet made, and the calls that start from it. They share one run of the reference.
struct Recipe {
  Size size;
  World world;
  Fill fill;
  std::vector<Call> calls;
};

/// A family's random choices, which are the same on every machine.
class Chooser {
 public:
  Chooser(const Scope& scope, std::uint64_t seed) : scope_(scope), random_(seed) {}

  [[nodiscard]] const Scope& scope() const { return scope_; }
  /// How many of engine::all_tunings() apply.
  [[nodiscard]] std::int64_t tunings() const;

  std::mt19937_64& random() { return random_; }
  std::uint64_t seed() { return random_(); }
  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(random_() % (most - least + 1));
  }
  auto one_of(const auto& list) { return list[between(0, std::ssize(list) - 1)]; }

  World world() { return one_of(scope_.worlds); }
  Fill soup(double density);
  /// A call with any setup, or with any that has this tuning.
  Call call(std::int64_t generations) { return call(generations, between(0, tunings() - 1)); }
  Call call(std::int64_t generations, std::int64_t tuning);
  std::vector<Call> call_per_tuning(std::int64_t generations);
  /// One call with the board against each guard page.
  std::vector<Call> call_per_guard(std::int64_t generations);

 private:
  const Scope& scope_;
  std::mt19937_64 random_;
};

using Family = std::vector<Recipe> (*)(Chooser& choose);

/// The quick ones first.
std::span<const Family> all_families();

/// About `share` of a family's cases. Those that share an input are together, shortest first.
std::vector<Case> plan(Family family, const Scope& scope, std::uint64_t seed, double share);

std::uint64_t cell_updates(Size size, std::uint64_t generations);

}  // namespace lanelife::verify
