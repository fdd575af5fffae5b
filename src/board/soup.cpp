// A cell is alive if its own uniform number in [0, 1) is below the density. The numbers of 64 cells
// are drawn together, one binary digit at a time, and most are decided after a few digits:
//
//   density 0.625   0.1 0 1
//   cell A          0.0        below: alive
//   cell B          0.1 1      above: dead
//   cell C          0.1 0 0    below: alive
//   cell D          0.1 0 1    equal where the density ends: dead
//
// This function is a promise to users. tests/board/soup_test.cpp pins it.
#include <Random123/philox.h>

#include <array>
#include <cstdio>

#include <lanelife/error.hpp>
#include <lanelife/soup.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"

namespace lanelife {
namespace {

using Philox = r123::Philox4x64_R<10>;

// One draw gives a word for each of four rows, so narrow boards waste none of it.
constexpr std::int64_t rows_per_draw = 4;
using Block = std::array<std::uint64_t, rows_per_draw>;

Block draw_block(const SoupOptions& options, std::uint64_t column, std::uint64_t row_group) {
  constexpr Block all{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
  if (options.density == 1) return all;

  Block alive{};
  Block undecided = all;
  auto digits = static_cast<std::uint64_t>(options.density * 0x1p64);
  for (std::uint64_t place = 0; digits != 0 && undecided != Block{}; ++place, digits <<= 1) {
    const Philox::ctr_type drawn =
        Philox()({{column, row_group, place, 0}}, {{options.seed, options.index}});
    const std::uint64_t digit = digits >> 63 != 0 ? UINT64_MAX : 0;
    for (std::size_t row = 0; row < alive.size(); ++row) {
      alive[row] |= undecided[row] & digit & ~drawn[row];
      undecided[row] &= ~(digit ^ drawn[row]);
    }
  }
  return alive;
}

void require_density(double density) {
  if (density >= 0 && density <= 1) return;
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%g", density);
  throw Error(ErrorCode::invalid_argument,
              std::string("a soup's density must be from 0 to 1, not ") + text.data());
}

}  // namespace

void fill_soup_rows(BoardView board, std::int64_t first_row, const SoupOptions& options) {
  require_density(options.density);
  const std::size_t words = words_per_row(board.width());
  for (std::int64_t top = -(first_row % rows_per_draw); top < board.height();
       top += rows_per_draw) {
    const std::int64_t rows = std::min(rows_per_draw, board.height() - top);
    for (std::size_t column = 0; column < words; ++column) {
      const Block block = draw_block(options, column, (first_row + top) / rows_per_draw);
      for (std::int64_t row = std::max<std::int64_t>(-top, 0); row < rows; ++row) {
        std::uint64_t& word = board.row(top + row)[column];
        word = column + 1 < words ? block[row]
                                  : bits::merge(word, block[row], bits::tail_mask(board.width()));
      }
    }
  }
}

void fill_soup(BoardView board, const SoupOptions& options) { fill_soup_rows(board, 0, options); }

Board soup(Size size, const SoupOptions& options) {
  require_density(options.density);
  Board board(size);
  fill_soup(board, options);
  return board;
}

}  // namespace lanelife
