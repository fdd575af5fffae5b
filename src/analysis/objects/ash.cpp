#include "analysis/objects/ash.hpp"

#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "board/storage.hpp"

namespace lanelife::objects {
namespace {

using Part = Ash::Part;

/// Stands for the end of time. Parts that could be close at this time or later count as meeting.
constexpr std::int64_t far_future = std::int64_t{1} << 60;

/// A box that moves steadily.
struct Track {
  Box box;  ///< At time 0.
  Point displacement{};
  std::int64_t period = 1;
};

Track track_of(const Part& part) {
  const Orbit& orbit = part.shape->orbit;
  return {Box::at(orbit.reach.corner() + part.origin, orbit.reach.size()), orbit.displacement,
          orbit.period()};
}

/// How far `a` gains on `b` in the product of their periods.
Point gain_between(const Track& a, const Track& b) {
  return {a.displacement.x * b.period - b.displacement.x * a.period,
          a.displacement.y * b.period - b.displacement.y * a.period};
}

/// It includes both ends, and is empty if they are the wrong way round.
struct Interval {
  std::int64_t first;
  std::int64_t last;

  [[nodiscard]] bool is_empty() const { return last < first; }
};

/// Narrows `times` to those at which the boxes may be within range.
Interval times_near(const Track& a, const Track& b, Interval times) {
  const auto periods = static_cast<double>(a.period) * static_cast<double>(b.period);
  // On one axis, `a` must have gained from `least` to `most` on `b`.
  const auto narrow = [&](std::int64_t gain, std::int64_t least, std::int64_t most) {
    if (gain == 0) {
      if (least > interaction_range || most < -interaction_range) times = {0, -1};
      return;
    }
    const double time_per_cell = periods / static_cast<double>(gain);
    const double from = (static_cast<double>(least) - interaction_range) * time_per_cell;
    const double to = (static_cast<double>(most) + interaction_range) * time_per_cell;
    const double rounding = 1 + 1e-14 * (std::abs(from) + std::abs(to));
    const auto whole = [](double time) {
      constexpr auto far = static_cast<double>(far_future);
      return static_cast<std::int64_t>(std::clamp(time, -far, far));
    };
    times = {std::max(times.first, whole(std::min(from, to) - rounding)),
             std::min(times.last, whole(std::max(from, to) + rounding))};
  };
  const Point gain = gain_between(a, b);
  narrow(gain.x, b.box.left - a.box.right, b.box.right - a.box.left);
  narrow(gain.y, b.box.top - a.box.bottom, b.box.bottom - a.box.top);
  return times;
}

/// The live cells around a place, as an index of a Rule::Table.
unsigned neighbourhood_at(Point place, CellSpan cells) {
  unsigned neighbourhood = 0;
  for (int down = -1; down <= 1; ++down) {
    const Point first = place + Point{-1, down};
    for (auto cell = std::ranges::lower_bound(cells, first, in_reading_order);
         cell != cells.end() && cell->y == first.y && cell->x <= place.x + 1; ++cell)
      neighbourhood |= 256U >> (3 * (down + 1) + cell->x - first.x);
  }
  return neighbourhood;
}

/// Whether two parts share a neighbour that might not do what it would with each alone. If both
/// move, a third part could be there too, so any shared neighbour counts. Parts that stay share
/// none with each other.
bool do_meet_at(const Part& a, const Part& b, std::int64_t time, const Rule& rule) {
  Orbit::Moment few = a.shape->orbit.at(time);
  Orbit::Moment many = b.shape->orbit.at(time);
  Point shift = (a.origin - b.origin) + (few.shift - many.shift);
  if (few.cells.size() > many.cells.size()) {
    std::swap(few, many);
    shift = Point{} - shift;
  }
  const bool both_move = a.shape->orbit.moves() && b.shape->orbit.moves();
  const Rule::Table& next = rule.table();
  for (const Point cell : few.cells) {
    for (int around = 0; around < 9; ++around) {
      const Point place = cell + Point{around % 3 - 1, around / 3 - 1};
      const unsigned theirs = neighbourhood_at(place + shift, many.cells);
      if (theirs == 0) continue;
      const unsigned ours = neighbourhood_at(place, few.cells);
      if (both_move || (ours & theirs) != 0 || next[ours | theirs] != (next[ours] || next[theirs]))
        return true;
    }
  }
  return false;
}

std::optional<std::int64_t> latest_meeting_of(const Part& a, const Part& b, Interval times,
                                              PlaneEngine& engine) {
  times = times_near(track_of(a), track_of(b), times);
  for (std::int64_t time = times.last; time >= times.first; --time) {
    engine.poll();
    if (time == far_future || do_meet_at(a, b, time, engine.rule())) return time;
  }
  return std::nullopt;
}

/// Whether spaceships of one velocity keep apart through a common period, and so for ever.
bool keep_formation(std::span<const Part> ships, PlaneEngine& engine) {
  for (auto ship = ships.begin(); ship != ships.end(); ++ship) {
    engine.poll();
    const Track track = track_of(*ship);
    for (auto other = ship + 1; other != ships.end(); ++other) {
      const Track others = track_of(*other);
      if (others.box.left > track.box.right + interaction_range) break;
      if (others.box.top > track.box.bottom + interaction_range) continue;
      if (latest_meeting_of(*ship, *other, {1, std::lcm(track.period, others.period)}, engine))
        return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Ash> Ash::prove(Catalogue& catalogue, const Clusters& clusters,
                              std::uint64_t watched) {
  constexpr std::uint64_t glider_period = 4;
  const Orbit::Most most{std::max(watched, glider_period), clusters.most_cells()};
  Ash ash;
  ash.parts_.reserve(clusters.size());
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    std::shared_ptr<Shape> shape = catalogue.find(clusters[i], most);
    // Those that stay are known to keep apart only if the envelope had all their phases.
    if (!shape || (!shape->orbit.moves() && shape->orbit.phases.size() > watched))
      return std::nullopt;
    ash.parts_.push_back({std::move(shape), clusters[i].front()});
  }

  ash.sort_into_fleets();
  for (const Fleet& fleet : ash.fleets_) {
    const std::span<const Part> parts = ash.parts_of(fleet);
    if (parts.front().shape->orbit.moves() && !keep_formation(parts, catalogue.engine()))
      return std::nullopt;
  }
  if (ash.latest_meeting(catalogue.engine(), 0, far_future)) return std::nullopt;
  return ash;
}

void Ash::sort_into_fleets() {
  const auto ships = std::partition(parts_.begin(), parts_.end(),
                                    [](const Part& part) { return !part.shape->orbit.moves(); });
  std::sort(ships, parts_.end(), [](const Part& first, const Part& second) {
    const Track a = track_of(first);
    const Track b = track_of(second);
    const Point gain = gain_between(a, b);
    return std::tuple(gain.x, gain.y, a.box.left) < std::tuple(0, 0, b.box.left);
  });
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const Track track = track_of(parts_[i]);
    if (i == 0 || gain_between(track, track_of(parts_[i - 1])) != Point{})
      fleets_.push_back({i, 0, track.box});
    ++fleets_.back().count;
    fleets_.back().box = enclosing(fleets_.back().box, track.box);
  }
}

std::optional<std::int64_t> Ash::latest_meeting(PlaneEngine& engine, std::int64_t first,
                                                std::int64_t last) const {
  std::optional<std::int64_t> latest;
  for (const Fleet& fleet : fleets_) {
    Track all = track_of(parts_[fleet.first]);
    all.box = fleet.box;
    for (const Part& ship : parts().subspan(fleet.first + fleet.count)) {
      if (times_near(track_of(ship), all, {first, last}).is_empty()) continue;
      engine.poll();
      for (const Part& other : parts_of(fleet)) {
        if (const auto time = latest_meeting_of(ship, other, {first, last}, engine)) {
          latest = time;
          first = *time + 1;
        }
      }
    }
  }
  return latest;
}

Cells Ash::cells_at(std::int64_t time) const {
  Cells cells;
  for (const Part& part : parts_) {
    const Orbit::Moment moment = part.shape->orbit.at(time);
    for (const Point cell : moment.cells) cells.push_back(cell + moment.shift + part.origin);
  }
  std::ranges::sort(cells, in_reading_order);
  return cells;
}

std::optional<Periodic> Ash::as_a_whole(const Catalogue& catalogue,
                                        ApgcodeWriter::Limit limit) const {
  if (fleets_.size() > 1) return std::nullopt;
  const Track first = parts_.empty() ? Track{} : track_of(parts_.front());
  std::uint64_t period = 1;
  for (const Part& part : parts_) {
    const Track track = track_of(part);

    const auto own = static_cast<std::uint64_t>(track.period);
    period = runtime::saturating_product(period / std::gcd(period, own), own);
    if (period > INT64_MAX) return std::nullopt;
  }
  const std::int64_t repeats = static_cast<std::int64_t>(period) / first.period;
  const auto phase_at = [&](std::uint64_t time) {
    catalogue.engine().poll();
    return cells_at(static_cast<std::int64_t>(time));
  };
  return catalogue.writer().name(
      period, {first.displacement.x * repeats, first.displacement.y * repeats}, phase_at, limit);
}

}  // namespace lanelife::objects
