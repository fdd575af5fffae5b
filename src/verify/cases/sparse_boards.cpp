#include <algorithm>
#include <array>

#include <lanelife/edit.hpp>
#include "board/bits.hpp"

#include "engine/patches/gliders.hpp"
#include "engine/patches/patch.hpp"
#include "kernels/kernel.hpp"
#include "verify/cases/families.hpp"
#include "verify/cases/random_rules.hpp"

namespace lanelife::verify {
namespace {

using kernel::patch_halo;

// Sides that are cut into two patches or three. The last is whole, short, or so short that it takes
// cells from the one before.
constexpr std::array short_widths{57, 61, 64};
constexpr std::array short_heights{65, 69, 72};
constexpr std::array any_widths{57, 60, 64, 111, 112, 112, 114};
constexpr std::array any_heights{65, 68, 77, 127, 128, 128, 131};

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
  return {engine::PatchColumns(0, size.width, true).start(1),
          engine::PatchRows(0, size.height, true).start(1)};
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
        const Size size{choose.one_of(any_widths), choose.one_of(any_heights)};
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
        const Size size{choose.one_of(short_widths), choose.one_of(short_heights)};
        const Point corner = choose.between(0, 1) != 0 ? Point{} : inner_corner(size);
        const Point head = approach(corner, crossing, 2 * patch_halo + 3, 6);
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
      const Size size{choose.between(2 * patch_halo, 120), choose.between(2 * patch_halo, 80)};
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
  specs.push_back({{20 * spacing, 2 * patch_halo},
                   {shift_rule({1, 0}, false), Edges::torus()},
                   fill,
                   calls_of_each_length(choose, past_one_turn())});
}

/// Boards that patches do not support, under a rule of period 2 and under one that moves the cells.
void add_whole_boards(RandomChoices& choose, CaseSpecs& specs) {
  for (const Edges& edges : {Edges::torus(), Edges::cross_surface()}) {
    for (const Point step : {Point{0, 0}, Point{1, 0}}) {
      specs.push_back({{2 * patch_halo - 1, 5},
                       {shift_rule(step, true), edges},
                       choose.soup(0.5),
                       {choose.call(100, patches_policy), choose.call(101, patches_policy)}});
    }
  }
}

// ---- Worlds with endless sides, or edits ----

constexpr std::int64_t on_the_plane = 3;

std::vector<Call> in_world(std::vector<Call> calls, std::int64_t endless) {
  for (Call& call : calls) call.setup.endless = endless;
  return calls;
}

/// One cell at the speed of light, which crosses every border between bands on its way through two
/// patches. The middle of the board is the corner of four.
void add_endless_signals(RandomChoices& choose, CaseSpecs& specs) {
  for (const Point step : directions) {
    for (int phase = 1; phase <= 2 * patch_halo; ++phase) {
      const Point cell =
          approach({16, 16}, step, phase, choose.between(-patch_halo - 1, patch_halo)) +
          Point{0, choose.between(0, 1) * choose.between(-3, 3)};
      const auto fill = [cell](Size size) {
        Board board(size);
        board.set(cell);
        return board;
      };
      const std::int64_t endless = phase % 2 == 0 ? on_the_plane : choose.between(1, 2);
      const std::int64_t generations = kernel::patch_rows + choose.between(12, 15);
      specs.push_back({{32, 32},
                       {shift_rule(step, false), choose.dynamics().edges},
                       fill,
                       in_world(calls_of_each_length(choose, generations), endless)});
    }
  }
}

/// Clears all but a short strip that lies across the heading, just behind `front`.
void keep_strip(Board& board, Point heading, std::int64_t front) {
  for (Point cell; cell.y < board.height(); ++cell.y) {
    for (cell.x = 0; cell.x < board.width(); ++cell.x) {
      const std::int64_t behind = front - engine::lead_of(cell, heading);
      const std::int64_t aside = engine::lead_of(cell - Point{24, 24}, {heading.x, -heading.y});
      if (behind < 0 || behind > 3 || std::abs(aside) > 10) board.set(cell, false);
    }
  }
}

/// Gliders of one heading, in a line or side by side, with a burst close behind that may catch
/// them.
void add_escapes(RandomChoices& choose, CaseSpecs& specs) {
  // In Life nothing outruns a glider. It can be caught if every cell lives that the glider allows
  // to.
  const Rule fastest(Rule().table() | ~engine::Glider::neighbourhoods());
  const std::array rules{
      Rule(), Rule(), fastest, fastest, Rule::parse("B37/S2356"), Rule::parse("B34/S23")};
  for (int round = 0; round < 96; ++round) {
    const Point heading = engine::headings.at(round % 4);
    std::vector<engine::Glider> gliders;
    Point centre{24, 24};
    for (std::int64_t count = choose.between(1, 3); count > 0; --count) {
      gliders.push_back({centre, heading, static_cast<int>(choose.between(0, 3))});
      // The nearest of these collide.
      Point apart{choose.between(4, 7), choose.between(-5, 7)};
      if (choose.between(0, 1) != 0) std::swap(apart.x, apart.y);
      centre = centre + Point{apart.x * heading.x, apart.y * heading.y};
    }
    const std::int64_t front = gliders.front().rear() - choose.between(6, 10);
    const auto fill = [=, burst = choose.soup(0.6)](Size size) {
      Board board = burst(size);
      keep_strip(board, heading, front);
      for (const engine::Glider& glider : gliders) {
        for (const Point cell : glider.cells()) board.set(cell);
      }
      return board;
    };
    std::vector<Call> calls = calls_of_each_length(choose, round < 4 ? past_one_turn() : 28);
    calls.push_back(choose.call(28, patches_policy));
    calls.back().setup.call_length = choose.between(3, 9);
    calls.back().setup.edits = choose.between(1, 4096);
    specs.push_back({{48, 48}, {choose.one_of(rules)}, fill, in_world(calls, on_the_plane)});
  }
}

/// A glider that seems to lead the pattern, but for a block that sleeps in the next patch.
void add_obstacles(RandomChoices& choose, CaseSpecs& specs) {
  for (const Point heading : engine::headings) {
    const auto fill = [heading](Size size) {
      Board board(size);
      const auto ahead = [&](int by) { return Point{16 + by * heading.x, 16 + by * heading.y}; };
      for (const Point cell : engine::Glider{ahead(-12), heading}.cells()) board.set(cell);
      paste(Board::from_text("## ##"), board, ahead(4));
      return board;
    };
    specs.push_back({{32, 32}, {}, fill, in_world(calls_of_each_length(choose, 72), on_the_plane)});
  }
}

/// Small soups under every kind of rule, in every kind of world and under every policy.
void add_edited_soups(RandomChoices& choose, CaseSpecs& specs) {
  std::vector<Rule> rules = draw_rules(choose.random());
  rules.insert(rules.end(), 12, Rule());
  for (const Rule& rule : rules) {
    const bool is_life = rule == Rule();
    const std::int64_t endless = std::ssize(specs) % 4;
    const auto side = [&](bool is_endless) {
      return choose.between(patch_halo, is_endless ? 16 : 70);
    };
    const Size size{side((endless & 1) != 0), side((endless & 2) != 0)};
    const std::int64_t generations = is_life ? past_one_turn() : choose.between(2, 16);
    std::vector calls{choose.call(generations), choose.call(generations, patches_policy)};
    for (Call& call : calls) {
      call.setup.call_length = choose.one_of(std::array{1, 1, 2, 3, 4, 5, 9});
      call.setup.edits = choose.between(1, 4096);
    }
    const Edges edges = choose.dynamics().edges;
    specs.push_back(
        {size, {rule, edges}, choose.soup(is_life ? 0.15 : 0.05), in_world(calls, endless)});
  }
}

}  // namespace

CaseSpecs endless_and_edited_worlds(RandomChoices& choose) {
  if (!choose.capabilities().engine) return {};
  CaseSpecs specs;
  add_escapes(choose, specs);
  add_obstacles(choose, specs);
  add_endless_signals(choose, specs);
  add_edited_soups(choose, specs);
  return specs;
}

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
