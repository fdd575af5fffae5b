#include "analysis/objects/separation.hpp"

#include <array>
#include <bit>
#include <numeric>
#include <set>

namespace lanelife::objects {
namespace {

/// Union-find over the numbers from 0. A group's root is its least member.
class Groups {
 public:
  explicit Groups(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), std::size_t{0});
  }

  std::size_t root(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::size_t a, std::size_t b) {
    a = root(a);
    b = root(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  struct Numbering {
    std::vector<std::size_t> group_of;
    std::size_t count = 0;
  };
  /// Numbers the groups from 0, in the order of their roots.
  [[nodiscard]] Numbering number() const {
    Numbering numbering{parents_};
    std::vector<std::size_t>& group_of = numbering.group_of;
    for (std::size_t i = 0; i < group_of.size(); ++i)
      group_of[i] = parents_[i] == i ? numbering.count++ : group_of[parents_[i]];
    return numbering;
  }

 private:
  std::vector<std::size_t> parents_;
};

using Numbering = Groups::Numbering;

/// A live cell, as one of the nine cells around it sees it.
struct Sighting {
  Point from;
  std::size_t cell;  ///< Counted through all the phases.
  unsigned weight;   ///< In a Rule::Table's index.
};

/// For each cell of a contact's neighbourhood, by its bit in a Rule::Table's index: its island.
using Contact = std::array<std::size_t, 9>;
constexpr std::size_t no_island = SIZE_MAX;

constexpr unsigned own_weight = 16;

/// Calls visit(sightings, next) for each place and phase that has a live cell in its neighbourhood.
/// `next` is the cell that is alive there a generation later, if any is.
void for_each_neighbourhood(PlaneEngine& engine, const Orbit& orbit, const auto& visit) {
  std::vector<Sighting> all;
  std::size_t first_cell = 0;
  for (std::int64_t time = 0; time < orbit.period(); ++time) {
    engine.poll();
    all.clear();
    all.reserve(9 * orbit.phases[time].size());
    for (const Point cell : orbit.phases[time]) {
      for (int bit = 0; bit < 9; ++bit)
        all.push_back({cell + Point{bit % 3 - 1, bit / 3 - 1}, first_cell, 1U << bit});
      ++first_cell;
    }
    std::ranges::sort(all, in_reading_order, &Sighting::from);

    const Orbit::Moment later = orbit.at(time + 1);
    const std::size_t first_later = time + 1 == orbit.period() ? 0 : first_cell;
    std::size_t next = 0;
    for (auto first = all.begin(); first != all.end();) {
      const auto end = std::find_if(first, all.end(),
                                    [&](const Sighting& one) { return one.from != first->from; });
      const bool lives =
          next < later.cells.size() && later.cells[next] + later.shift == first->from;
      visit(std::span(first, end), lives ? std::optional(first_later + next++) : std::nullopt);
      first = end;
    }
  }
}

const char* describe_separating() { return "separating the objects"; }

std::size_t cells_in_all_phases(const Orbit& orbit) {
  std::size_t count = 0;
  for (const Cells& phase : orbit.phases) count += phase.size();
  return count;
}

Numbering find_islands(PlaneEngine& engine, const Orbit& orbit) {
  Groups islands(cells_in_all_phases(orbit));
  for_each_neighbourhood(engine, orbit, [&](auto sightings, std::optional<std::size_t> next) {
    const bool is_alive = std::ranges::count(sightings, own_weight, &Sighting::weight) != 0;
    if (!is_alive && !next) return;
    for (const Sighting& one : sightings) islands.join(one.cell, next.value_or(sightings[0].cell));
  });
  return islands.number();
}

/// The contacts among some islands, and what they allow.
class Contacts {
 public:
  Contacts(PlaneEngine& engine, const Orbit& orbit, const Numbering& islands)
      : rule_(engine.rule()), islands_(islands.count) {
    for_each_neighbourhood(engine, orbit, [&](auto sightings, std::optional<std::size_t> /*next*/) {
      Contact contact;
      contact.fill(no_island);
      for (const Sighting& one : sightings)
        contact[std::countr_zero(one.weight)] = islands.group_of[one.cell];
      const auto [first, last] = ends_of(contact, std::identity());
      // In Life, only a cell with three neighbours or more could ever be born.
      if (first != last && (sightings.size() >= 3 || gives_birth(contact, std::identity())))
        contacts_.insert(contact);
      constexpr std::size_t bytes_per_contact = sizeof(Contact) + 48;
      engine.budget().require(contacts_.size() * bytes_per_contact, describe_separating);
    });
  }

  /// Puts each island in a part. The steps are Catagolue's.
  [[nodiscard]] Numbering split(std::size_t most_parts) const {
    Groups touching(islands_);
    for (const Contact& contact : contacts_) {
      const std::size_t first = std::ranges::min(contact);
      for (const std::size_t island : contact) {
        if (island != no_island) touching.join(first, island);
      }
    }
    Numbering whole = touching.number();
    if (whole.count > 1) return whole;

    Numbering units = join_dependent_pairs();
    if (allow([&](std::size_t island) { return units.group_of[island]; })) return units;
    return first_partition(units, most_parts).value_or(whole);
  }

 private:
  /// The least and the greatest of the parts that meet at a contact.
  static std::pair<std::size_t, std::size_t> ends_of(const Contact& contact, const auto& part_of) {
    std::pair<std::size_t, std::size_t> ends{SIZE_MAX, 0};
    for (const std::size_t island : contact) {
      if (island == no_island) continue;
      ends = {std::min(ends.first, part_of(island)), std::max(ends.second, part_of(island))};
    }
    return ends;
  }

  static unsigned neighbourhood_of(std::size_t part, const Contact& contact, const auto& part_of) {
    unsigned neighbourhood = 0;
    for (int bit = 0; bit < 9; ++bit) {
      if (contact[bit] != no_island && part_of(contact[bit]) == part) neighbourhood |= 1U << bit;
    }
    return neighbourhood;
  }

  /// Whether any one part alone would bring the contact to life.
  [[nodiscard]] bool gives_birth(const Contact& contact, const auto& part_of) const {
    return std::ranges::any_of(contact, [&](std::size_t island) {
      return island != no_island &&
             rule_.table()[neighbourhood_of(part_of(island), contact, part_of)];
    });
  }

  [[nodiscard]] bool allow(const auto& part_of) const {
    return std::ranges::none_of(
        contacts_, [&](const Contact& contact) { return gives_birth(contact, part_of); });
  }

  /// Where only one other can hold back an island's birth, the two stay together.
  [[nodiscard]] Numbering join_dependent_pairs() const {
    Groups units(islands_);
    const auto unit_of = [&](std::size_t island) { return units.root(island); };
    for (bool has_joined = true; std::exchange(has_joined, false);) {
      for (const Contact& contact : contacts_) {
        const auto ends = ends_of(contact, unit_of);
        const bool has_third = std::ranges::any_of(contact, [&](std::size_t island) {
          return island != no_island && unit_of(island) != ends.first &&
                 unit_of(island) != ends.second;
        });
        if (has_third || !gives_birth(contact, unit_of)) continue;
        units.join(ends.first, ends.second);
        has_joined = true;
      }
    }
    return units.number();
  }

  /// Tries every way to put the units in two parts, then in three, and so on.
  [[nodiscard]] std::optional<Numbering> first_partition(const Numbering& units,
                                                         std::size_t most_parts) const {
    constexpr std::size_t most_units = 16;
    constexpr std::uint64_t most_ways = 1 << 20;
    if (units.count > most_units) return std::nullopt;
    for (std::size_t parts = 2; parts < units.count && parts <= most_parts; ++parts) {
      std::uint64_t ways = 1;
      for (std::size_t unit = 0; unit < units.count; ++unit) ways *= parts;
      if (ways > most_ways) break;

      // The digits of `way` are the parts. The last unit stays in part 0, and way 0 is no split.
      std::array<std::size_t, most_units> part_of_unit{};
      const auto part_of = [&](std::size_t island) { return part_of_unit[units.group_of[island]]; };
      for (std::uint64_t way = 1; way < ways / parts; ++way) {
        for (std::size_t unit = 0; ++part_of_unit[unit] == parts; ++unit) part_of_unit[unit] = 0;
        if (!allow(part_of)) continue;
        Numbering found{std::vector<std::size_t>(islands_), parts};
        for (std::size_t island = 0; island < islands_; ++island)
          found.group_of[island] = part_of(island);
        return found;
      }
    }
    return std::nullopt;
  }

  const Rule& rule_;
  std::size_t islands_;
  std::set<Contact> contacts_;
};

}  // namespace

std::vector<Cells> separate(PlaneEngine& engine, const Orbit& orbit) {
  const Cells& cells = orbit.phases.front();
  const std::uint64_t most_cells =
      std::ranges::max_element(orbit.phases, {}, [](const Cells& phase) {
        return phase.size();
      })->size();
  const auto working_memory = engine.budget().reserve(
      most_cells * 9 * sizeof(Sighting) + cells_in_all_phases(orbit) * 2 * sizeof(std::size_t),
      describe_separating);
  const Numbering islands = find_islands(engine, orbit);
  if (islands.count == 1) return {cells};

  // By the four colour theorem, no still life needs more parts than that.
  const std::size_t most_parts = !orbit.moves() && orbit.period() <= 3 ? 4 : SIZE_MAX;
  const Numbering parts = Contacts(engine, orbit, islands).split(most_parts);
  std::vector<Cells> separated(parts.count);
  for (std::size_t i = 0; i < cells.size(); ++i)
    separated[parts.group_of[islands.group_of[i]]].push_back(cells[i]);
  return separated;
}

}  // namespace lanelife::objects
