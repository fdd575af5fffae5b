#include "analysis/objects/orbit.hpp"

#include "board/bits.hpp"
#include "board/storage.hpp"

namespace lanelife::objects {
namespace {

/// How far `later` has moved from `first`, if that is the only difference.
std::optional<Point> shift_between(CellSpan first, CellSpan later) {
  const Point shift = later.front() - first.front();
  const bool is_same =
      std::ranges::equal(first, later, [shift](Point a, Point b) { return a + shift == b; });
  return is_same ? std::optional(shift) : std::nullopt;
}

Box reach_of(const Orbit& orbit) {
  Box reach = box_around(orbit.phases.front());
  for (std::int64_t time = 1; time < orbit.period(); ++time) {
    const Box box = box_around(orbit.phases[time]);
    const Point travel{orbit.displacement.x * time / orbit.period(),
                       orbit.displacement.y * time / orbit.period()};
    reach = enclosing(reach, Box::at(box.corner() - travel, box.size()));
  }
  if (!orbit.moves()) return reach;
  // The travel was rounded.
  return {reach.left - 1, reach.top - 1, reach.right + 1, reach.bottom + 1};
}

}  // namespace

std::optional<Orbit> Orbit::of(PlaneEngine& engine, CellSpan cells, Most most) {
  // Most that are tried do not repeat, so the first run keeps no phases.
  Plane trial(engine, cells);
  std::optional<Point> displacement;
  std::uint64_t bytes = 0;
  while (!displacement) {
    if (trial.generation() == most.period || trial.population() > most.population ||
        trial.is_asleep())
      return std::nullopt;
    trial.advance(1);
    bytes += sizeof(Cells) + trial.population() * sizeof(Point);
    if (trial.population() == cells.size()) displacement = shift_between(cells, trial.cells());
  }

  Orbit orbit{{}, *displacement, {}, engine.budget().reserve(bytes, [&] {
                return "an object of period " + std::to_string(trial.generation());
              })};
  orbit.phases.reserve(trial.generation());
  orbit.phases.emplace_back(cells.begin(), cells.end());
  for (Plane again(engine, cells); orbit.phases.size() < trial.generation();) {
    again.advance(1);
    orbit.phases.push_back(again.cells());
  }
  orbit.reach = reach_of(orbit);
  return orbit;
}

Orbit::Moment Orbit::at(std::int64_t time) const {
  const std::int64_t phase = bits::wrap(time, period());
  const std::int64_t periods = (time - phase) / period();
  return {phases[phase], {displacement.x * periods, displacement.y * periods}};
}

}  // namespace lanelife::objects
