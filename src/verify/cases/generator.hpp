// Makes the cases. A family is a function that lists boards and the calls to make on them. Fitting
// the boards to what a plugin supports, and sampling a share of them, is done here for all
// families.
#pragma once

#include <cstdint>
#include <functional>
#include <iterator>
#include <random>
#include <vector>

#include <lanelife/verify.hpp>

#include "verify/cases/setup.hpp"

namespace lanelife::verify {

/// All that decides how a board evolves.
struct Dynamics {
  Rule rule{};
  Edges edges{};
};

/// What the kernels under test can be asked to do.
struct Capabilities {
  std::vector<Dynamics> common;  ///< Life, on each kind of edges that most families use.
  /// False for a plugin, which has no other rules or edges, and no tunings or threads to set.
  bool engine = true;
  bool many_generations = true;
  /// Gives the nearest supported size.
  std::function<Size(Size)> fit = [](Size size) { return size; };
};

struct Call {
  std::int64_t generations;
  Setup setup;
};

/// Makes a board, once its size has been fitted.
using Fill = std::function<Board(Size size)>;

/// A board, not yet made, and the calls that start from it. They share one run of the reference.
struct CaseSpec {
  Size size;
  Dynamics dynamics;
  Fill fill;
  std::vector<Call> calls;
};

using CaseSpecs = std::vector<CaseSpec>;

/// A family's random choices. It avoids the standard distributions, which differ between libraries.
class RandomChoices {
 public:
  RandomChoices(const Capabilities& capabilities, std::uint64_t seed)
      : capabilities_(capabilities), random_(seed) {}

  [[nodiscard]] const Capabilities& capabilities() const { return capabilities_; }
  /// How many of all_policies() apply.
  [[nodiscard]] std::int64_t tunings() const;

  std::mt19937_64& random() { return random_; }
  std::uint64_t seed() { return random_(); }
  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(random_() % (most - least + 1));
  }
  auto one_of(const auto& list) { return list[between(0, std::ssize(list) - 1)]; }

  Dynamics dynamics() { return one_of(capabilities_.common); }
  Fill soup(double density);
  /// A call with a random setup, whose tuning may be given.
  Call call(std::int64_t generations) { return call(generations, between(0, tunings() - 1)); }
  Call call(std::int64_t generations, std::int64_t tuning);
  std::vector<Call> call_per_tuning(std::int64_t generations);
  /// One call with the board against each guard page.
  std::vector<Call> call_per_guard(std::int64_t generations);

 private:
  const Capabilities& capabilities_;
  std::mt19937_64 random_;
};

using Family = CaseSpecs (*)(RandomChoices& choose);

/// About `share` of a family's cases. Those that share an input are together, shortest first.
std::vector<Case> generate_cases(Family family, const Capabilities& capabilities,
                                 std::uint64_t seed, double share);

/// The cost of a case. A call of 0 generations counts as one of 1.
std::uint64_t cell_updates(Size size, std::uint64_t generations);

}  // namespace lanelife::verify
