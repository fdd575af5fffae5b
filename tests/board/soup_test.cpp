#include <cmath>

#include "support/boards.hpp"

namespace lanelife::test {
namespace {

// Worked out from the function in docs/library.md with NumPy's Philox. These never change.
TEST(Soup, MatchesTheStoredVectors) {
  struct Vector {
    SoupOptions options;
    int word;
    int y;
    std::uint64_t cells;
  };
  const std::vector<Vector> vectors{
      {{0.5, 0x0, 0x0}, 0, 0, 0xE9AAB26135C9CEB3},
      {{0.5, 0x0, 0x0}, 1, 5, 0xC8D1FD36C21F4FE1},
      {{0.5, 0x1, 0x0}, 0, 0, 0x348158BB30E644B3},
      {{0.5, 0x0, 0x1}, 0, 0, 0x6394D8F6FA0F4EEE},
      {{0.3, 0x2a, 0x7}, 2, 6, 0xB081844302841801},
      {{0.9, 0xffffffffffffffff, 0x8000000000000000}, 1, 3, 0x7FA73F7FFBDFF7FF},
      {{0.03, 0x5, 0x0}, 0, 1, 0x0000000000000000},
  };
  for (const auto& [options, word, y, cells] : vectors) {
    EXPECT_EQ(soup({192, 7}, options).row(y)[word], cells) << "density " << options.density;
  }
}

TEST(Soup, HasTheDensityAskedFor) {
  constexpr double cells = 1000 * 1000;
  for (const double density : {0.0, 0.001, 0.25, 1.0 / 3, 0.5, 0.999, 1.0}) {
    const auto alive = static_cast<double>(population(soup({1000, 1000}, {.density = density})));
    EXPECT_NEAR(alive, density * cells, 4 * std::sqrt(cells * density * (1 - density)));
  }
}

TEST(Soup, ACellDoesNotDependOnTheBoardsSize) {
  Board large = soup({200, 9}, {.density = 0.3});
  EXPECT_EQ(Board(BoardView(large.data(), {67, 5}, large.stride())),
            soup({67, 5}, {.density = 0.3}));
}

TEST(Soup, FillsOnlyTheCellsOfAView) {
  const Borrowed borrowed(Board({70, 5}));
  fill_soup(borrowed.view(), {.seed = 3});
  EXPECT_EQ(borrowed.words(), Borrowed(soup({70, 5}, {.seed = 3})).words());
}

TEST(Soup, RefusesADensityOutsideZeroToOne) {
  const Size size{4, 4};
  for (const double density : {-0.1, 1.5, std::nan("")}) {
    EXPECT_THAT([&] { soup(size, {.density = density}); },
                fails_with(ErrorCode::invalid_argument, "from 0 to 1"));
  }
  EXPECT_THAT([&] { soup(size, {.density = -1e-9}); },
              fails_with(ErrorCode::invalid_argument, "not -1e-09"));
}

}  // namespace
}  // namespace lanelife::test
