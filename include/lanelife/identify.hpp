// What a pattern on the plane becomes. Generations are counted from the cells that are given.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/export.h>
#include <lanelife/geometry.hpp>
#include <lanelife/universe.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// A still life, an oscillator or a spaceship.
struct Periodic {
  /// Its name in Catagolue, which is the same in every phase, and in every orientation that the
  /// rule allows. One that is too large for that is named by kind alone, such as "ov_p46".
  std::string apgcode;
  std::uint64_t period = 1;
  Point displacement{};  ///< In one period.

  friend bool operator==(const Periodic&, const Periodic&) = default;
};

struct ObjectCount {
  Periodic object;  ///< Whichever way each flies, the displacement here has x >= y >= 0.
  std::uint64_t count = 0;

  friend bool operator==(const ObjectCount&, const ObjectCount&) = default;
};

/// What the population was seen to do. It is no proof that it goes on.
struct LinearGrowth {
  std::uint64_t period = 1;
  double cells = 0;  ///< The mean gain in one period.

  friend bool operator==(const LinearGrowth&, const LinearGrowth&) = default;
};

inline constexpr std::uint64_t default_identify_steps = 100'000;
inline constexpr std::uint64_t default_identify_growth = 100'000;

struct IdentifyOptions {
  /// Give up unless the pattern is shown to have settled by this generation. No period longer than
  /// this, or than 32 if that is more, is looked for.
  std::uint64_t max_steps = default_identify_steps;
  /// Give up once the population has been seen to exceed the first by more than this.
  std::uint64_t max_growth = default_identify_growth;
  /// Called on the caller's thread about every tenth of a second, with the generation that the
  /// search is at, which can go back and can pass `max_steps`. Return false to stop.
  std::function<bool(std::uint64_t generation)> on_progress{};
};

struct Identification {
  enum class Outcome {
    settled,
    step_limit,    ///< Undecided at `max_steps`.
    growth_limit,  ///< Undecided at `max_growth`.
    stopped,       ///< By `on_progress`. Nothing else is filled in.
  };

  Outcome outcome = Outcome::stopped;
  /// The first generation at which there are only the final objects: those that stay, and
  /// spaceships that never meet anything again. Present if it settled.
  std::optional<std::uint64_t> lifespan{};
  std::vector<ObjectCount> objects{};  ///< The commonest first, and then by apgcode.
  std::optional<Periodic> whole{};     ///< Present if it ends up repeating as a whole.

  std::uint64_t generation = 0;          ///< The lifespan, or else where it gave up.
  std::uint64_t population = 0;          ///< At that generation.
  std::optional<LinearGrowth> growth{};  ///< Looked for only if it is undecided.

  friend bool operator==(const Identification&, const Identification&) = default;
};

/// Runs a copy of the cells, with the universe's kernel and threads and in the memory that it
/// leaves. In place of a reference kernel it uses `portable`. Throws unless the universe is the
/// unbounded plane.
Identification identify(const Universe& universe, const IdentifyOptions& options = {});

/// Such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6". Empty for what does not move.
std::string describe_speed(const Periodic& object);

/// Such as "block" or "glider", for the common objects of B3/S23. Otherwise empty.
std::string_view common_name(std::string_view apgcode);

}  // namespace lanelife
LANELIFE_END_EXPORTS
