// The families that only a plugin gets. The engine's thresholds are known, and its families aim at
// them. A plugin's are not, so these go to the sizes and counts at which any program may break.
#include <array>

#include <lanelife/edit.hpp>

#include "verify/cases/families.hpp"

namespace lanelife::verify {
namespace {

/// The pattern alone on a board, as far as it fits.
Fill alone(const char* rows) {
  return [rows](Size size) {
    Board board(size);
    paste(Board::from_text(rows), board, {0, 0});
    return board;
  };
}

/// A call whose generations go `length` at a time, each from where the last left off.
Call in_calls_of(std::int64_t length, Call call) {
  call.setup.call_length = length;
  return call;
}

}  // namespace

// A soup turns to ash, in which a lost generation may not show. So the longest calls go to a
// glider on sides that share no factor, and to a pentadecathlon. Neither has a period that divides
// a power of two.
CaseSpecs long_calls(RandomChoices& choose) {
  if (choose.capabilities().engine) return {};
  CaseSpecs specs;
  const auto add = [&](Size size, const Fill& fill, std::int64_t most) {
    std::vector calls{in_calls_of(1, choose.call(std::min<std::int64_t>(most, 66'001)))};
    if (choose.capabilities().many_generations) {
      calls.push_back(in_calls_of(7, choose.call(choose.between(300, 1000))));
      for (std::int64_t count = 512; count < most; count *= 2) {
        calls.push_back(choose.call(choose.between(count / 2 + 1, count)));
        for (const int offset : {-1, 0, 1}) calls.push_back(choose.call(count + offset));
      }
      calls.push_back(choose.call(most));
    }
    specs.push_back({size, {}, fill, calls});
  };
  const Fill glider = alone(".#. ..# ###");
  add({61, 7}, glider, (1 << 16) + 3);
  add({19, 11}, alone("##########"), (1 << 16) + 3);
  add({131, 9}, glider, 5001);
  add({257, 129}, choose.soup(0.4), 1031);
  if (choose.capabilities().many_generations) {
    // So few cells that even a slow plugin gets this one.
    specs.push_back({{6, 5}, {}, glider, {choose.call((1 << 16) + 3)}});
    specs.push_back({{13, 7}, {}, glider, {choose.call((1 << 20) + 3)}});
  }
  return specs;
}

// What a plugin keeps from one call is stale in the next. Boards follow each other at the same
// addresses, with other cells, and then with the same area or width in another shape.
CaseSpecs calls_in_a_row(RandomChoices& choose) {
  if (choose.capabilities().engine) return {};
  constexpr std::array<Size, 9> sizes{{{512, 64},
                                       {64, 512},
                                       {64, 8},
                                       {512, 8},
                                       {500, 8},
                                       {3, 3},
                                       {1025, 70},
                                       {1025, 9},
                                       {512, 64}}};
  CaseSpecs specs;
  for (const Size size : sizes) {
    std::vector<Call> calls{{1, {}}, in_calls_of(1, {2, {}}), in_calls_of(1, {3, {}})};
    if (choose.capabilities().many_generations) calls.push_back(in_calls_of(3, {6, {}}));
    for (const Call& call : calls) {
      for (const double density : {0.4, 0.4, 0.0, 0.4}) {
        specs.push_back({size, {}, choose.soup(density), {call}});
      }
    }
  }
  return specs;
}

// Over 2^26 cells; long rows of whole vectors, which often have a path of their own; rows that lie
// far apart; and boards too large for a cache, on which a plugin may take several generations a
// pass.
CaseSpecs larger_boards(RandomChoices& choose) {
  if (choose.capabilities().engine) return {};
  CaseSpecs specs;
  const auto add = [&](Size size, std::vector<Call> calls) {
    if (!choose.capabilities().many_generations)
      std::erase_if(calls, [](const Call& call) { return call.generations > 1; });
    if (!calls.empty()) specs.push_back({size, {}, choose.soup(0.4), calls});
  };
  add({8195, 8193}, {choose.call(1)});
  for (const std::int64_t width : {8192, 16'384, 65'536})
    add({width, 11}, {choose.call(1), choose.call(3)});
  for (const std::int64_t padding : {255, 4096})
    add({200, 40}, {{1, {.padding = padding}}, {3, {.padding = padding}}});
  add({4099, 2053}, {choose.call(2), choose.call(9)});
  add({2048, 2048}, {choose.call(33)});
  add({1025, 1023}, {choose.call(65)});
  add({1024, 1024}, {choose.call(257)});
  return specs;
}

}  // namespace lanelife::verify
