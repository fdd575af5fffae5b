// Running a pattern until it is proved to be ash. A proof takes as long as many passes, so it is
// tried only on a sign:
//
// - Every patch is asleep. All is then of period 2, but for gliders that have escaped. Most soups
//   end so, and they need no watching.
// - The population is the same at three samples, 240 generations apart. That shows the common
//   periods, and other spaceships. A short watch follows.
// - The generation has doubled, or reached the limit. A long watch finds any period.
#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/identify.hpp>

#include "analysis/objects/ash.hpp"

namespace lanelife::objects {

struct Limits {
  std::uint64_t max_steps = default_identify_steps;
  std::uint64_t max_growth = default_identify_growth;
};

struct Ending {
  Identification::Outcome outcome;
  std::uint64_t generation;  ///< The ash's time 0, or where a limit was reached.
  std::uint64_t population;
  std::optional<Ash> ash{};
  std::optional<LinearGrowth> growth{};
};

/// Its owner makes the passes, so that many patterns can share them.
class Settling {
 public:
  /// The first long watch is at generation `first_watch`.
  Settling(Catalogue& catalogue, CellSpan cells, Limits limits, std::uint64_t first_watch);

  /// Unless this gives the ending, the plane is at an even generation and needs a whole pass.
  std::optional<Ending> review() {
    if (plane_.generation() < next_review_ && !plane_.is_asleep()) return std::nullopt;
    return look_for_ending();
  }
  [[nodiscard]] Plane& plane() { return plane_; }

  /// Makes the passes itself.
  Ending finish();

 private:
  std::optional<Ending> look_for_ending();
  std::optional<Ending> take_sample();
  std::optional<Ending> watch(std::uint64_t longest);
  [[nodiscard]] std::uint64_t length_of_long_watch(std::uint64_t wanted) const;
  [[nodiscard]] bool has_outgrown() const;
  Ending end_at_limit();
  [[nodiscard]] std::uint64_t steps_left() const { return limits_.max_steps - plane_.generation(); }

  Catalogue& catalogue_;
  Limits limits_;
  Plane plane_;
  std::uint64_t first_population_;

  std::uint64_t next_review_ = 0;
  std::uint64_t next_sample_;
  std::uint64_t next_long_watch_;
  std::uint64_t sampled_population_ = 0;
  int equal_samples_ = 0;
  std::uint64_t peak_population_;
  std::uint64_t peak_at_long_watch_;
};

/// The first generation from which a pattern is, and stays, what its ending's ash says.
std::uint64_t find_lifespan(PlaneEngine& engine, CellSpan cells, const Ending& ending);

}  // namespace lanelife::objects
