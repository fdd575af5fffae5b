// Laws of stepping that need no reference. RC_PARAMS="seed=N max_success=N" tries other cases.
#include <rapidcheck.h>

#include <array>
#include <cstdlib>
#include <functional>
#include <random>
#include <set>
#include <utility>

#include "engine/context.hpp"
#include "engine/internals.hpp"
#include "rule/counts.hpp"
#include "support/boards.hpp"
#include "verify/cases/policies.hpp"

namespace lanelife::test {
namespace {

using enum Edges::Sides;

/// Uniform from `least` to `most`, and shrinks towards `least`.
std::int64_t draw(const char* name, std::int64_t least, std::int64_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1)).as(name);
}

std::int64_t draw_generations() { return draw("generations", 0, 48); }

/// Up to a little over two of the widest vectors across, and often a cell from a word's end.
/// A sphere is square, and smaller.
Board draw_board(const Edges& edges) {
  const bool square = edges == Edges::sphere();
  const std::int64_t words = draw("whole words", 0, square ? 2 : 17);
  const bool at_seam = draw("near a seam", 0, 1) == 1;
  const std::int64_t rest = at_seam ? draw("more cells", 63, 65) : draw("more cells", 1, 64);
  const Size size{64 * words + rest, square ? 64 * words + rest : draw("height", 1, 80)};
  const double density = static_cast<double>(draw("tenths alive", 2, 6)) / 10;
  return soup(size, {.density = density, .seed = static_cast<std::uint64_t>(draw("seed", 0, 999))});
}

/// Life-like or isotropic.
Rule draw_symmetric_rule() {
  constexpr std::array named{"B36/S23", "B3678/S34678", "B2/S", "B2-a/S12", "B02ce3-j/S1e24t"};
  const std::int64_t index = draw("rule", 0, 2 * std::ssize(named));
  if (index < std::ssize(named)) return Rule::parse(named[index]);
  return Rule(table_of({static_cast<unsigned>(draw("birth", 0, 511)),
                        static_cast<unsigned>(draw("survival", 0, 511))}));
}

Rule draw_any_rule() {
  if (draw("any table", 0, 1) == 0) return draw_symmetric_rule();
  std::mt19937 random(draw("table", 0, 999));
  Rule::Table table;
  for (std::size_t cells = 0; cells < table.size(); ++cells) table[cells] = random() % 2 == 1;
  return Rule(table);
}

/// A board whose cell p is the cell source(p) of `board`. Tests are not optimised, so a call to
/// get() and set() for each cell would take most of their time.
Board gathered(ConstBoardView board, Size size, const auto& source) {
  Board result(size);
  const std::uint64_t* words = board.data();
  const std::int64_t stride = board.stride();
  for (std::int64_t y = 0; y < size.height; ++y) {
    std::uint64_t* row = result.view().row(y);
    for (std::int64_t x = 0; x < size.width; ++x) {
      const Point from = source(Point{x, y});
      row[x >> 6] |= (words[from.y * stride + (from.x >> 6)] >> (from.x & 63) & 1) << (x & 63);
    }
  }
  return result;
}

/// A kernel with its edges, policy and threads.
struct Stepper {
  engine::Context& context;

  Board operator()(Board board, std::int64_t generations) const {
    engine::step(context, board, static_cast<std::uint64_t>(generations));
    return board;
  }

  [[nodiscard]] bool commutes(const std::function<Board(const Board&)>& transform,
                              const Board& board, std::int64_t generations) const {
    return (*this)(transform(board), generations) == transform((*this)(board, generations));
  }
};

class Stepping : public EveryKernel {
 protected:
  static void SetUpTestSuite() { setenv("RC_PARAMS", "seed=1 max_success=200", /*replace=*/0); }

  /// Tries the property on random steppers, which must include every policy on each of the edges.
  /// The rule is Life unless it is drawn.
  static void check(
      const std::function<void(const Stepper&)>& property,
      const std::vector<Edges>& edges = {Edges::torus(), Edges::dead()},
      Rule (*draw_rule)() = [] { return Rule(); }) {
    const auto policies = verify::all_policies();
    std::set<std::pair<std::int64_t, std::int64_t>> tried;
    ASSERT_TRUE(rc::check([&] {
      const std::int64_t edge = draw("edges", 0, std::ssize(edges) - 1);
      const std::int64_t policy = draw("policy", 0, std::ssize(policies) - 1);
      const auto threads = static_cast<int>(draw("threads", 1, 3));
      tried.emplace(edge, policy);
      engine::Context context({.rule = draw_rule(), .edges = edges[edge], .threads = threads},
                              engine::choose_kernel(GetParam()), *policies[policy]);
      property(Stepper{context});
    }));
    EXPECT_EQ(tried.size(), edges.size() * policies.size());
  }
};

std::vector<std::string> bit_sliced_kernels() {
  std::vector<std::string> names;
  for (const KernelInfo& kernel : kernels()) {
    if (!kernel.reference) names.emplace_back(kernel.name);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(, Stepping, testing::ValuesIn(bit_sliced_kernels()),
                         [](const auto& kernel) { return kernel.param; });

TEST_P(Stepping, InTwoCallsEqualsInOne) {
  const auto property = [](const Stepper& step) {
    const Board board = draw_board(step.context.settings.edges);
    const std::int64_t a = draw_generations();
    const std::int64_t b = draw_generations();
    RC_ASSERT(step(step(board, a), b) == step(board, a + b));
  };
  check(property);
  check(property,
        {Edges::torus(), Edges::dead(), Edges::shifted_torus(left_and_right, -70),
         Edges::shifted_klein_bottle(top_and_bottom), Edges::sphere()},
        draw_any_rule);
}

TEST_P(Stepping, CommutesWithTranslation) {
  const auto property = [](const Stepper& step) {
    Board board = draw_board(step.context.settings.edges);
    const std::int64_t generations = draw_generations();
    const Point offset{draw("x", -130, 130), draw("y", -20, 20)};
    if (step.context.settings.edges == Edges::dead()) {
      // Dead edges stay where they are, so the pattern must not reach them from either place.
      board = centred(board, {board.width() + 2 * (generations + std::abs(offset.x)),
                              board.height() + 2 * (generations + std::abs(offset.y))});
    }
    const auto translated = [&](const Board& cells) { return rotated(cells, offset); };
    RC_ASSERT(step.commutes(translated, board, generations));
  };
  check(property);
  check(property, {Edges::torus()}, draw_any_rule);
}

TEST_P(Stepping, CommutesWithReflection) {
  const auto property = [](const Stepper& step) {
    const Board board = draw_board(step.context.settings.edges);
    const Size size = board.size();
    const bool upside_down = draw("upside down", 0, 1) == 1;
    const auto reflected = [&](const Board& cells) {
      return gathered(cells, size, [&](Point p) {
        return upside_down ? Point{p.x, size.height - 1 - p.y} : Point{size.width - 1 - p.x, p.y};
      });
    };
    RC_ASSERT(step.commutes(reflected, board, draw_generations()));
  };
  check(property);
  check(property,
        {Edges::dead(), Edges::klein_bottle(top_and_bottom), Edges::klein_bottle(left_and_right),
         Edges::cross_surface()},
        draw_symmetric_rule);
}

TEST_P(Stepping, CommutesWithTransposition) {
  const auto property = [](const Stepper& step) {
    const Board board = draw_board(step.context.settings.edges);
    const auto transposed = [](const Board& cells) {
      return gathered(cells, {cells.height(), cells.width()},
                      [](Point p) { return Point(p.y, p.x); });
    };
    RC_ASSERT(step.commutes(transposed, board, draw_generations()));
  };
  check(property);
  check(property, {Edges::torus(), Edges::cross_surface(), Edges::sphere()}, draw_symmetric_rule);
}

TEST_P(Stepping, EvolvesATiledTorusAsItsTile) {
  const auto property = [](const Stepper& step) {
    const Board tile = draw_board(step.context.settings.edges);
    const Size part = tile.size();
    const Size whole{part.width * draw("across", 1, 3), part.height * draw("down", 1, 3)};
    const auto tiled = [&](const Board& cells) {
      return gathered(cells, whole,
                      [&](Point p) { return Point(p.x % part.width, p.y % part.height); });
    };
    RC_ASSERT(step.commutes(tiled, tile, draw_generations()));
  };
  check(property, {Edges::torus()});
}

}  // namespace
}  // namespace lanelife::test
