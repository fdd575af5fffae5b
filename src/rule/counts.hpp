// Rules that depend only on the count of live neighbours, to and from their tables.
#pragma once

#include <bit>
#include <optional>

#include <lanelife/rule.hpp>

namespace lanelife {

/// A Life-like rule: bit n is set if n live neighbours give a birth, or let a cell survive.
struct Counts {
  unsigned birth = 0;
  unsigned survival = 0;

  friend constexpr bool operator==(Counts, Counts) = default;
};

inline constexpr unsigned centre_cell = 0b000'010'000;
inline constexpr unsigned moore_neighbours = 0b111'101'111;
inline constexpr unsigned von_neumann_neighbours = 0b010'101'010;
inline constexpr unsigned hexagonal_neighbours = 0b110'101'011;

/// `neighbours` is a mask, like those above, of the cells that are counted.
inline Rule::Table table_of(Counts counts, unsigned neighbours = moore_neighbours) {
  Rule::Table table;
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    const unsigned list = (cells & centre_cell) != 0 ? counts.survival : counts.birth;
    table[cells] = (list >> std::popcount(cells & neighbours) & 1) != 0;
  }
  return table;
}

/// Nothing if the rule depends on more than the cell and its count of those neighbours.
inline std::optional<Counts> counts_of(const Rule& rule, unsigned neighbours = moore_neighbours) {
  Counts counts;
  for (unsigned cells = 0; cells < rule.table().size(); ++cells) {
    unsigned& list = (cells & centre_cell) != 0 ? counts.survival : counts.birth;
    if (rule.table()[cells]) list |= 1U << std::popcount(cells & neighbours);
  }
  return table_of(counts, neighbours) == rule.table() ? std::optional(counts) : std::nullopt;
}

}  // namespace lanelife
