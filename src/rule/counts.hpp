// Rules that depend only on the count of live neighbours, to and from their tables.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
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

/// The live cells of each neighbourhood. A table, since a build for any x86-64 has no popcount.
inline constexpr std::array<std::uint8_t, 512> live_cells_in = [] {
  std::array<std::uint8_t, 512> counts{};
  for (unsigned cells = 0; cells < counts.size(); ++cells) {
    counts[cells] = static_cast<std::uint8_t>(std::popcount(cells));
  }
  return counts;
}();

/// `neighbours` is a mask, like those above, of the cells that are counted.
inline Rule::Table table_of(Counts counts, unsigned neighbours) {
  Rule::Table table;
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    const unsigned list = (cells & centre_cell) != 0 ? counts.survival : counts.birth;
    table[cells] = (list >> live_cells_in[cells & neighbours] & 1) != 0;
  }
  return table;
}

/// Nothing if the rule depends on more than the cell and its count of those neighbours.
inline std::optional<Counts> counts_of(const Rule& rule, unsigned neighbours) {
  Counts counts;
  for (unsigned cells = 0; cells < rule.table().size(); ++cells) {
    unsigned& list = (cells & centre_cell) != 0 ? counts.survival : counts.birth;
    if (rule.table()[cells]) list |= 1U << live_cells_in[cells & neighbours];
  }
  return table_of(counts, neighbours) == rule.table() ? std::optional(counts) : std::nullopt;
}

// The same for all eight neighbours. These are quick, since a batch may have a rule for each board.

inline Rule::Table table_of(Counts counts) {
  // For each three of the 18 bits of Counts, the table of each value that they can have.
  static const auto parts = [] {
    std::array<std::array<Rule::Table, 8>, 6> made;
    for (unsigned part = 0; part < 6; ++part) {
      for (unsigned value = 0; value < 8; ++value) {
        const unsigned all = value << 3 * part;
        made[part][value] = table_of({all % 512, all / 512}, moore_neighbours);
      }
    }
    return made;
  }();
  const unsigned all = counts.birth | counts.survival << 9;
  Rule::Table table;
  for (unsigned part = 0; part < 6; ++part) table |= parts[part][all >> 3 * part & 7];
  return table;
}

/// For a rule that is known to be Life-like: one neighbourhood of each count tells all.
inline Counts life_like_counts(const Rule& rule) {
  constexpr std::array<unsigned, 9> samples{0, 1, 3, 7, 15, 47, 111, 239, 495};
  Counts counts;
  for (unsigned count = 0; count < samples.size(); ++count) {
    counts.birth |= unsigned{rule.table()[samples[count]]} << count;
    counts.survival |= unsigned{rule.table()[samples[count] | centre_cell]} << count;
  }
  return counts;
}

inline std::optional<Counts> counts_of(const Rule& rule) {
  const Counts counts = life_like_counts(rule);
  return table_of(counts) == rule.table() ? std::optional(counts) : std::nullopt;
}

}  // namespace lanelife
