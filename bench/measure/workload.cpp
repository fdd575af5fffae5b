#include "bench/measure/workload.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace lanelife::bench {
namespace {

std::string name_of(const Edges& edges) {
  // In the order of Edges::Kind.
  constexpr std::array names{"torus", "dead", "klein-bottle", "cross-surface", "sphere"};
  const bool shifted = edges.kind() == Edges::Kind::torus && edges.shift() != 0;
  const std::string name =
      shifted ? "shifted-torus" : names.at(static_cast<std::size_t>(edges.kind()));
  const bool has_sides = shifted || edges.kind() == Edges::Kind::klein_bottle;
  return has_sides && edges.sides() == Edges::Sides::top_and_bottom ? name + "-top" : name;
}

}  // namespace

std::int64_t Workload::calls() const {
  constexpr std::int64_t enough_updates = std::int64_t{1} << 32;
  const std::int64_t total = std::min(busy_generations, enough_updates / cells());
  return std::max<std::int64_t>(1, total / generations);
}

std::string Workload::name() const {
  return fmt::format("{}/{}/{}/generations:{}/threads:{}{}", implementation.name, to_string(size),
                     name_of(edges), generations, threads,
                     rule_name.empty() ? "" : "/rule:" + rule_name);
}

}  // namespace lanelife::bench
