#include "verify/cases/neighbourhoods.hpp"

#include <array>
#include <bitset>

#include <lanelife/soup.hpp>

#include "board/bits.hpp"

namespace lanelife::verify {
namespace {

std::int64_t colour(std::int64_t position, std::int64_t start, std::int64_t length) {
  return bits::wrap(position - start, length) % 3;
}

/// A ring of three-bit digits in which any three in a row occur once: de Bruijn's sequence, made by
/// always taking the largest digit that gives a new three.
std::array<unsigned, 512> ring_of_all_triples() {
  std::array<unsigned, 512> digits{};
  std::bitset<512> seen;
  unsigned triple = 0;
  for (unsigned& digit : digits) {
    triple = (triple * 8 + 7) % 512;
    while (seen[triple]) --triple;
    seen.set(triple);
    digit = triple % 8;
  }
  return digits;
}

/// Row d has, in each column, the bit of the digit d that the column's colour picks.
Board rows_of_digits(std::int64_t width, std::int64_t start) {
  Board rows({width, 8});
  for (std::int64_t x = 0; x < width; ++x) {
    const std::int64_t bit = colour(x, start, width);
    for (int digit = 0; digit < 8; ++digit) bits::set(rows.row(digit), x, (digit >> bit & 1) != 0);
  }
  return rows;
}

void xor_row(Board& board, std::int64_t y, const std::uint64_t* flips) {
  for (std::size_t word = 0; word < board.stride(); ++word) board.row(y)[word] ^= flips[word];
}

}  // namespace

Board one_neighbourhood_each(Size size, unsigned bits, Point start, std::uint64_t seed) {
  Board board = soup(size, {.seed = seed});
  const Board rows = rows_of_digits(size.width, start.x);
  for (std::int64_t y = 0; y < size.height; ++y) {
    xor_row(board, y, rows.row(bits >> 3 * colour(y, start.y, size.height) & 7));
  }
  return board;
}

// The ring is cut into lengths, which stand side by side, three cells wide.
Board neighbourhoods_in_area(Size size, std::int64_t top, std::uint64_t seed) {
  static const std::array digits = ring_of_all_triples();
  const auto [width, height] = neighbourhood_area;
  Board board = soup(size, {.seed = seed});
  for (std::int64_t y = 0; y < height; ++y) {
    for (std::int64_t x = 0; x < width; ++x) {
      const unsigned digit = digits[(x / 3 * (height - 2) + y) % digits.size()];
      bits::set(board.row(top + y), x, (digit >> x % 3 & 1) != 0);
    }
  }
  return board;
}

Board neighbourhoods_down_columns(Size size, std::int64_t start, std::uint64_t seed) {
  static const std::array digits = ring_of_all_triples();
  const Board rows = rows_of_digits(size.width, start);
  const Board noise = soup({size.width, 1}, {.seed = seed});
  Board board(size);
  for (std::int64_t y = 0; y < size.height; ++y) {
    xor_row(board, y, noise.data());
    xor_row(board, y, rows.row(digits[y % digits.size()]));
  }
  return board;
}

Board neighbourhoods_along_rows(Size size, std::int64_t start, std::uint64_t seed) {
  const Board upright = neighbourhoods_down_columns({size.height, size.width}, start, seed);
  Board board(size);
  for (std::int64_t y = 0; y < size.height; ++y) {
    for (std::int64_t x = 0; x < size.width; ++x) {
      bits::set(board.row(y), x, bits::get(upright.row(x), y));
    }
  }
  return board;
}

}  // namespace lanelife::verify
