// Cases for what a kernel does to whole boards besides stepping them. The shapes are those at which
// kernels/operations/ takes another path.
#include <algorithm>
#include <array>

#include "board/bits.hpp"
#include "kernels/kernel.hpp"
#include "verify/cases/families.hpp"

namespace lanelife::verify {
namespace {

/// A thin soup in a random part of the board, so that its bounding box may be any.
Fill soup_in_random_box(RandomChoices& choose, Size board) {
  const Size size{choose.between(1, board.width), choose.between(1, board.height)};
  const Point corner{choose.between(0, board.width - size.width),
                     choose.between(0, board.height - size.height)};
  const double density = std::min(0.5, 6.0 / static_cast<double>(size.width * size.height));
  return [=, fill = choose.soup(density)](Size whole) {
    Board cells(whole);
    const Board part = fill(size);
    // Not paste(), which is among the things to be checked.
    for (std::int64_t y = 0; y < size.height; ++y) {
      bits::copy(part.row(y), 0, cells.row(corner.y + y), corner.x, size.width);
    }
    return cells;
  };
}

}  // namespace

CaseSpecs whole_board_operations(RandomChoices& choose) {
  if (!choose.capabilities().engine) return {};
  CaseSpecs specs;
  const auto add = [&](Size size, const Fill& fill, bool has_gaps) {
    Setup setup{.at_start = choose.between(0, 1),
                .gap = choose.one_of(std::array{0, 0, 0, 1, 3}),
                .operations = 1};
    if (has_gaps) {
      const std::int64_t which = choose.between(1, 3);  // One of the two boards, or both.
      if ((which & 1) != 0) setup.padding = choose.between(1, 9);
      if ((which & 2) != 0) setup.other_padding = choose.between(1, 9);
    }
    specs.push_back({size, {}, fill, {{0, setup}}});
  };
  const auto add_each_way = [&](Size size) {
    for (const bool has_gaps : {false, true}) {
      add(size, choose.soup(0.5), has_gaps);
      add(size, soup_in_random_box(choose, size), has_gaps);
    }
  };

  for (const int width : {1, 2, 7, 15, 16, 17, 25, 31, 32, 33, 47, 48, 49, 63, 65, 79, 80, 127}) {
    add_each_way({width, choose.between(1, 7)});
    add_each_way({width, choose.between(8, 80)});
  }
  for (const int words : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 16, 17, 33, 64, 65, 73}) {
    for (const std::int64_t spare : {std::int64_t{0}, choose.between(1, 63)}) {
      add_each_way({64 * words - spare, words < 32 ? choose.between(17, 40) : 3});
      add({64 * words - spare, choose.between(1, 7)}, choose.soup(0.5), false);
    }
  }
  // Rows that are joined into more than one series for each mask.
  for (const int words : {1, 3, 6, 9}) {
    add({64 * words - choose.between(1, 63), choose.between(520, 540)}, choose.soup(0.5), false);
  }
  add_each_way({4100, 18});
  // Enough live cells in one series to overflow a count that is kept in bytes.
  add({140'001, 1}, choose.soup(1), false);
  // The largest counts of eight columns.
  add({1100, kernel::most_counted_rows}, choose.soup(1), false);
  return specs;
}

}  // namespace lanelife::verify
