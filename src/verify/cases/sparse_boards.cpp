#include <algorithm>
#include <array>

#include "board/bits.hpp"
#include "engine/patches/patch.hpp"
#include "kernels/kernel.hpp"
#include "verify/cases/families.hpp"
#include "verify/cases/random_rules.hpp"

namespace lanelife::verify {
namespace {

using kernel::patch_halo;

// Sides that are cut into two patches or three, of equal or unequal length.
constexpr std::array short_sides{49, 55, 64};
constexpr std::array any_sides{49, 51, 64, 95, 96, 97, 101};

constexpr std::array<Point, 8> directions{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

/// Enough generations for the AlternatingPolicy to leave patches for the dense board, and to
/// return.
std::int64_t past_one_turn() {
  return std::int64_t{AlternatingPolicy::generations_in_patches} + 2 * std::int64_t{patch_halo};
}

/// The generations in one call, in single steps, and in calls of some other length.
std::vector<Call> calls_of_each_length(RandomChoices& choose, std::int64_t generations) {
  std::vector<Call> calls;
  for (const int length : {0, 1, choose.one_of(std::array{2, 3, 4, 5, 6, 7, 9})}) {
    calls.push_back(choose.call(generations, patches_policy));
    calls.back().setup.call_length = length;
  }
  return calls;
}

/// A rule that moves every cell by `step`. If `flips`, it also inverts the cell, and so has B0.
Rule shift_rule(Point step, bool flips) {
  const std::int64_t source = 4 + 3 * step.y + step.x;
  Rule::Table table;
  for (std::size_t cells = 0; cells < table.size(); ++cells) {
    table[cells] = ((cells >> source & 1) != 0) != flips;
  }
  return Rule(table);
}

/// Where four patches meet inside the board: the first cell of the one to the south-east.
Point inner_corner(Size size) {
  return {engine::PatchAxis(0, size.width, kernel::patch_width, true).start(1),
          engine::PatchAxis(0, size.height, kernel::patch_rows, true).start(1)};
}

/// Where a cell that moves by `step` starts, to cross the borders at `corner` after `steps` moves.
/// On an axis along which it does not move, it lies `aside` from the corner.
Point approach(Point corner, Point step, std::int64_t steps, std::int64_t aside) {
  const auto offset = [&](std::int64_t way) {
    return way > 0 ? -steps : way < 0 ? steps - 1 : aside;
  };
  return corner + Point{offset(step.x), offset(step.y)};
}

Point wrapped(Point cell, Size size) {
  return {bits::wrap(cell.x, size.width), bits::wrap(cell.y, size.height)};
}

/// One cell that moves at the speed of light. The first pass steps all the patches around it
/// anyway, so it is placed to cross a border in the second: one case for each generation of that
/// pass.
void add_signals(RandomChoices& choose, CaseSpecs& specs) {
  for (const Point step : directions) {
    for (int phase = 1; phase <= patch_halo; ++phase) {
      const auto add = [&](const Edges& edges, bool at_edge, bool full, bool flips) {
        const Size size{choose.one_of(any_sides), choose.one_of(any_sides)};
        // Just before a border, just after it, and far from both.
        const int aside = choose.one_of(std::array{-1, -1, 0, 12});
        const Point cell = wrapped(
            approach(at_edge ? Point{} : inner_corner(size), step, patch_halo + phase, aside),
            size);
        const auto fill = [=, background = choose.soup(full ? 1 : 0)](Size fitted) {
          Board board = background(fitted);
          board.set(cell, !full);
          return board;
        };
        specs.push_back({size,
                         {shift_rule(step, flips), edges},
                         fill,
                         calls_of_each_length(choose, 2 * patch_halo + choose.between(0, 3))});
      };
      const auto coin = [&] { return choose.between(0, 1) != 0; };
      for (const bool at_edge : {false, true}) {
        const bool full = coin();
        add(Edges::torus(), at_edge, full, coin());
      }
      const bool at_edge = coin();
      add(Edges::dead(), at_edge, false, coin());
    }
  }
}

/// A glider that flies in the direction `step`, and copies of `background` on a lattice everywhere
/// else.
Board glider_among(Size size, Point head, Point step, int phase, const Board& background) {
  constexpr std::array pictures{".#. ..# ###", "#.# .## .#.", "..# #.# .##", "#.. .## ##."};
  constexpr std::int64_t spacing = 7;
  constexpr std::int64_t clearing = 12;
  Board board(size);
  const auto stamp = [&](const Board& picture, Point first, Point way) {
    for (std::int64_t y = 0; y < picture.height(); ++y) {
      for (std::int64_t x = 0; x < picture.width(); ++x) {
        if (picture.get({x, y})) board.set(wrapped(first + Point{x * way.x, y * way.y}, size));
      }
    }
  };
  const auto near = [](std::int64_t apart, std::int64_t side) {
    return std::min(bits::wrap(apart, side), bits::wrap(-apart, side)) < clearing;
  };
  for (std::int64_t y = 1; y + spacing <= size.height; y += spacing) {
    for (std::int64_t x = 1; x + spacing <= size.width; x += spacing) {
      if (near(x - head.x, size.width) && near(y - head.y, size.height)) continue;
      stamp(background, {x, y}, {1, 1});
    }
  }
  stamp(Board::from_text(pictures.at(phase)), head - step - step, step);
  return board;
}

/// Gliders that fly into empty space, blocks and blinkers, through a corner and through each side.
void add_gliders(RandomChoices& choose, CaseSpecs& specs) {
  constexpr std::array backgrounds{".", "## ##", "... ###"};
  for (const Point step : std::span(directions).last(4)) {
    for (const Point crossing : {step, Point{step.x, 0}, Point{0, step.y}}) {
      for (int phase = 0; phase < 4; ++phase) {
        const Size size{choose.one_of(short_sides), choose.one_of(short_sides)};
        const Point corner = choose.between(0, 1) != 0 ? Point{} : inner_corner(size);
        const Point head = approach(corner, crossing, patch_halo + 3, 6);
        const auto fill = [=, background = backgrounds.at(specs.size() % 3)](Size fitted) {
          return glider_among(fitted, head, step, phase, Board::from_text(background));
        };
        specs.push_back({size, choose.dynamics(), fill,
                         calls_of_each_length(choose, phase == 0 ? past_one_turn() : 60)});
      }
    }
  }
}

/// Lone cells, which most rules clear at once, and short bursts.
void add_thin_soups(RandomChoices& choose, CaseSpecs& specs) {
  for (const Rule& rule : draw_rules(choose.random())) {
    for (const double density : {0.002, 0.08}) {
      const Size size{choose.between(patch_halo, 110), choose.between(patch_halo, 60)};
      const Edges edges = choose.dynamics().edges;
      const Fill fill = choose.soup(density);
      specs.push_back(
          {size, {rule, edges}, fill, calls_of_each_length(choose, choose.between(2, 20))});
    }
  }
}

/// A line of moving cells. The empty patches behind each are freed, and made again for the next.
void add_signal_train(RandomChoices& choose, CaseSpecs& specs) {
  constexpr std::int64_t spacing = 4 * std::int64_t{kernel::patch_width};
  const auto fill = [](Size size) {
    Board board(size);
    for (std::int64_t x = kernel::patch_width - 1; x < size.width; x += spacing) board.set({x, 0});
    return board;
  };
  specs.push_back({{20 * spacing, patch_halo},
                   {shift_rule({1, 0}, false), Edges::torus()},
                   fill,
                   calls_of_each_length(choose, past_one_turn())});
}

/// Boards that patches do not support, under a rule of period 2 and under one that moves the cells.
void add_whole_boards(RandomChoices& choose, CaseSpecs& specs) {
  for (const Edges& edges : {Edges::torus(), Edges::cross_surface()}) {
    for (const Point step : {Point{0, 0}, Point{1, 0}}) {
      specs.push_back({{patch_halo - 1, 5},
                       {shift_rule(step, true), edges},
                       choose.soup(0.5),
                       {choose.call(100, patches_policy), choose.call(101, patches_policy)}});
    }
  }
}

}  // namespace

CaseSpecs sparse_boards(RandomChoices& choose) {
  if (!choose.capabilities().engine) return {};
  CaseSpecs specs;
  add_thin_soups(choose, specs);
  add_signals(choose, specs);
  add_gliders(choose, specs);
  add_signal_train(choose, specs);
  add_whole_boards(choose, specs);
  return specs;
}

}  // namespace lanelife::verify
