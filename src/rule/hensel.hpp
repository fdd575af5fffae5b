// Hensel's letters name the arrangements of n live neighbours, up to rotation and reflection:
//
//   . . .    . . .    . . .    . . .    . . .    . . #
//   . o .    . o .    . o #    # o #    . o #    . o .
//   . # #    # . #    . # .    . . .    # . .    # . .
//    2a       2c       2e       2i       2k       2n
#pragma once

#include <array>
#include <bit>
#include <string_view>

#include "rule/counts.hpp"

namespace lanelife::hensel {

inline constexpr std::string_view alphabet = "aceijknqrtwyz";

/// A set of arrangements of one count: bit i stands for alphabet[i].
using Letters = unsigned;

constexpr Letters letter(char name) {
  const std::size_t index = alphabet.find(name);
  return index == std::string_view::npos ? 0 : 1U << index;
}

constexpr int neighbour_count(unsigned cells) { return std::popcount(cells & moore_neighbours); }

/// Swaps left and right.
constexpr unsigned mirrored(unsigned cells) {
  return (cells & 0b100'100'100) >> 2 | (cells & 0b010'010'010) | (cells & 0b001'001'001) << 2;
}

/// Swaps rows and columns.
constexpr unsigned transposed(unsigned cells) {
  return (cells & 0b100'010'001) | (cells & 0b010'001'000) >> 2 | (cells & 0b000'100'010) << 2 |
         (cells & 0b001'000'000) >> 4 | (cells & 0b000'000'100) << 4;
}

/// The letter of each neighbourhood. Counts 0 and 8 have one arrangement, which gets 'a'.
inline constexpr std::array<Letters, 512> letter_of = [] {
  struct Example {
    char name;
    unsigned cells;
  };
  constexpr auto examples = std::to_array<Example>({
      {'a', 0},  {'c', 1},  {'e', 2},   {'a', 3},  {'c', 5},   {'e', 10},  {'i', 40},  {'k', 12},
      {'n', 68}, {'a', 11}, {'c', 69},  {'e', 42}, {'i', 7},   {'j', 14},  {'k', 98},  {'n', 13},
      {'q', 70}, {'r', 41}, {'y', 97},  {'a', 15}, {'c', 325}, {'e', 170}, {'i', 45},  {'j', 106},
      {'k', 99}, {'n', 71}, {'q', 102}, {'r', 43}, {'t', 105}, {'w', 78},  {'y', 101}, {'z', 108},
  });
  std::array<Letters, 512> letters{};
  const auto assign = [&](unsigned cells, char name) {
    // The two flips, taken in turn, pass through all eight symmetries of a square.
    for (int flip = 0; flip < 8; ++flip) {
      letters[cells] = letters[cells | centre_cell] = letter(name);
      cells = flip % 2 == 0 ? mirrored(cells) : transposed(cells);
    }
  };
  for (const Example& example : examples) {
    assign(example.cells, example.name);
    // Five or more live neighbours are named after the dead ones.
    if (neighbour_count(example.cells) < 4) assign(example.cells ^ moore_neighbours, example.name);
  }
  return letters;
}();

/// Every arrangement of each count.
inline constexpr std::array<Letters, 9> all_letters = [] {
  std::array<Letters, 9> all{};
  for (unsigned cells = 0; cells < letter_of.size(); ++cells) {
    all[neighbour_count(cells)] |= letter_of[cells];
  }
  return all;
}();

}  // namespace lanelife::hensel
