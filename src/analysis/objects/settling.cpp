#include "analysis/objects/settling.hpp"

#include <array>
#include <memory>
#include <numeric>
#include <utility>

namespace lanelife::objects {
namespace {

using Outcome = Identification::Outcome;

constexpr std::uint64_t sample_interval = 240;
constexpr std::uint64_t short_watch = 32;
/// So that no time overflows. No run gets there.
constexpr std::uint64_t most_steps = std::uint64_t{1} << 56;

/// The least period over which the population gains the same from each phase, again and again.
std::optional<LinearGrowth> linear_growth_in(std::span<const std::int64_t> populations) {
  constexpr std::size_t least_periods = 4;
  for (std::size_t period = 1; period * least_periods <= populations.size(); ++period) {
    const auto gain = [&](std::size_t time) {
      return populations[time + period] - populations[time];
    };
    std::size_t time = 0;
    while (time + 2 * period < populations.size() && gain(time) == gain(time + period)) ++time;
    if (time + 2 * period < populations.size()) continue;

    std::int64_t total = 0;
    for (time = 0; time < period; ++time) total += gain(time);
    if (total <= 0) return std::nullopt;
    return LinearGrowth{period, static_cast<double>(total) / static_cast<double>(period)};
  }
  return std::nullopt;
}

std::optional<LinearGrowth> watch_growth(Plane& plane) {
  // A pattern that explodes is not followed far.
  const std::uint64_t most_cells = 2 * plane.population() + (1 << 16);
  std::vector<std::int64_t> populations(
      std::clamp<std::uint64_t>(plane.generation() / 2, 512, 16384));
  for (std::int64_t& population : populations) {
    if (plane.population() > most_cells) return std::nullopt;
    population = static_cast<std::int64_t>(plane.population());
    plane.advance(1);
  }
  return linear_growth_in(populations);
}

}  // namespace

Settling::Settling(Catalogue& catalogue, CellSpan cells, Limits limits, std::uint64_t first_watch)
    : catalogue_(catalogue),
      limits_{std::min(limits.max_steps, most_steps), limits.max_growth},
      plane_(catalogue.engine(), cells),
      first_population_(cells.size()),
      next_sample_(sample_interval),
      next_long_watch_(first_watch),
      peak_population_(cells.size()),
      peak_at_long_watch_(cells.size()) {}

Ending Settling::finish() {
  for (;;) {
    if (std::optional<Ending> ending = review()) return std::move(*ending);
    plane_.advance(PlaneEngine::pass_generations);
  }
}

std::optional<Ending> Settling::look_for_ending() {
  if (plane_.is_asleep()) {
    const Clusters clusters = plane_.clusters();
    if (auto ash = Ash::prove(catalogue_, clusters, 2))
      return Ending{Outcome::settled, plane_.generation(), clusters.population(), std::move(ash)};
  }
  if (plane_.generation() >= next_sample_) {
    if (auto ending = take_sample()) return ending;
  }
  if (plane_.generation() >= next_long_watch_) {
    next_long_watch_ = std::max(2 * plane_.generation(), 2 * short_watch);
    const std::uint64_t length = length_of_long_watch(plane_.generation() / 2);
    peak_at_long_watch_ = peak_population_;
    if (length <= steps_left()) {
      if (auto ending = watch(length)) return ending;
    }
  }
  if (steps_left() < PlaneEngine::pass_generations) return end_at_limit();
  next_review_ = std::min(
      {next_sample_, next_long_watch_, limits_.max_steps - PlaneEngine::pass_generations + 1});
  return std::nullopt;
}

bool Settling::has_outgrown() const {
  return plane_.population() > runtime::saturating_sum(first_population_, limits_.max_growth);
}

std::optional<Ending> Settling::take_sample() {
  const std::uint64_t population = plane_.population();
  const std::uint64_t generation = plane_.generation();
  if (has_outgrown())
    return Ending{Outcome::growth_limit, generation, population, {}, watch_growth(plane_)};

  next_sample_ = generation + sample_interval;
  peak_population_ = std::max(peak_population_, population);
  const bool is_same = population == std::exchange(sampled_population_, population);
  equal_samples_ = is_same ? equal_samples_ + 1 : 1;
  if (equal_samples_ < 3 || short_watch > steps_left()) return std::nullopt;
  equal_samples_ = 1;
  return watch(short_watch);
}

/// A large pattern that is still growing has not settled, and a long watch would be slow.
std::uint64_t Settling::length_of_long_watch(std::uint64_t wanted) const {
  const bool is_growing =
      plane_.population() > peak_at_long_watch_ + peak_at_long_watch_ / 4 + 1000;
  return is_growing ? short_watch : std::max(short_watch, (wanted + 3) / 4 * 4);
}

/// A short envelope keeps passing spaceships apart, and a long one holds a slow oscillator
/// together, so several lengths are tried.
std::optional<Ending> Settling::watch(std::uint64_t longest) {
  const std::uint64_t start = plane_.generation();
  const std::uint64_t population = plane_.population();
  Envelope envelope(plane_);
  for (std::uint64_t length = 4;; length = std::min(8 * length, longest)) {
    while (plane_.generation() < start + length) {
      envelope.watch(std::min(start + length - plane_.generation(), sample_interval));
      if (has_outgrown()) return std::nullopt;
    }
    if (auto ash = Ash::prove(catalogue_, envelope.clusters(), length))
      return Ending{Outcome::settled, start, population, std::move(ash)};
    if (length == longest) return std::nullopt;
  }
}

Ending Settling::end_at_limit() {
  plane_.advance(steps_left());
  Plane at_limit(plane_);
  if (auto ending = watch(length_of_long_watch(limits_.max_steps))) return std::move(*ending);
  const std::uint64_t population = at_limit.population();
  return {Outcome::step_limit, limits_.max_steps, population, {}, watch_growth(at_limit)};
}

// While no parts meet, a pattern that agrees with the ash goes on agreeing. So a bisection finds
// the first agreement since the latest meeting. That is the answer, unless the meeting was only of
// two spaceships that passed close by.
std::uint64_t find_lifespan(PlaneEngine& engine, CellSpan cells, const Ending& ending) {
  const Ash& ash = *ending.ash;
  const auto end = static_cast<std::int64_t>(ending.generation);
  const auto agrees = [&](const Plane& plane) {
    return plane.cells() == ash.cells_at(static_cast<std::int64_t>(plane.generation()) - end);
  };
  for (std::int64_t agreeing = end;;) {
    const auto meeting = ash.latest_meeting(engine, -end, agreeing - 1 - end);
    const std::int64_t first = meeting ? end + *meeting : 0;
    auto earlier = std::make_unique<Plane>(engine, cells);
    earlier->advance(first);
    const bool agrees_at_first = agrees(*earlier);

    for (std::int64_t last_known = first; agreeing - last_known > 1;) {
      const std::int64_t middle = std::midpoint(last_known, agreeing);
      auto later = std::make_unique<Plane>(*earlier);
      later->advance(middle - last_known);
      if (agrees(*later)) {
        agreeing = middle;
      } else {
        last_known = middle;
        earlier = std::move(later);
      }
    }
    if (!agrees_at_first || agreeing > first + 1) return agreeing;
    if (first == 0) return 0;
    agreeing = first;
  }
}

}  // namespace lanelife::objects
