#include "analysis/objects/catalogue.hpp"

#include <cstdlib>
#include <utility>

#include "analysis/objects/separation.hpp"

namespace lanelife::objects {
namespace {

constexpr std::uint64_t most_catalogue_bytes = 16 << 20;
/// Beside its cells: the names, the table's node and the heap's padding.
constexpr std::uint64_t bytes_per_shape = 512;

std::string_view bytes_of(CellSpan cells) {
  return {reinterpret_cast<const char*>(cells.data()), cells.size_bytes()};
}

Point in_first_octant(Point displacement) {
  const std::int64_t x = std::abs(displacement.x);
  const std::int64_t y = std::abs(displacement.y);
  return {std::max(x, y), std::min(x, y)};
}

}  // namespace

std::shared_ptr<Shape> Catalogue::find(CellSpan cells, Orbit::Most most) {
  wanted_.resize(cells.size());
  std::ranges::transform(cells, wanted_.begin(), [&](Point cell) { return cell - cells.front(); });
  if (const auto known = shapes_.find(bytes_of(wanted_)); known != shapes_.end()) {
    return known->second->orbit.phases.size() <= most.period ? known->second : nullptr;
  }

  std::optional<Orbit> orbit = Orbit::of(engine_, wanted_, most);
  if (!orbit) return nullptr;
  if (bytes_ > std::min(most_catalogue_bytes, engine_.budget().limit() / 8)) forget();
  auto shape = std::make_shared<Shape>(Shape{std::move(*orbit), {}});
  shapes_.emplace(bytes_of(shape->orbit.phases.front()), shape);
  bytes_ += bytes_per_shape + shape->orbit.memory.bytes();
  return shape;
}

// NOLINTNEXTLINE(misc-no-recursion): each part is smaller than the whole.
const std::vector<Periodic>& Catalogue::objects_in(Shape& shape) {
  if (!shape.objects.empty()) return shape.objects;
  const Orbit& orbit = shape.orbit;
  const std::vector<Cells> parts = separate(engine_, orbit);
  std::vector<Periodic> objects;
  if (parts.size() == 1) {
    objects.push_back(writer_.name(orbit.period(), in_first_octant(orbit.displacement),
                                   [&](std::uint64_t time) { return orbit.phases[time]; }));
  } else {
    for (const Cells& cells : parts) {
      const std::shared_ptr<Shape> part = find(cells, {orbit.phases.size(), UINT64_MAX});
      std::ranges::copy(objects_in(*part), std::back_inserter(objects));
    }
  }
  return shape.objects = std::move(objects);
}

void Catalogue::forget() {
  shapes_.clear();
  bytes_ = 0;
}

}  // namespace lanelife::objects
