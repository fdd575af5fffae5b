// The cases. A new size or family is a line in one of these lists. Rules and edges come from
// worlds.cpp, and kernels, tunings and pass depths from the engine.
#include <algorithm>
#include <array>

#include "verify/batches.hpp"
#include "verify/neighbourhoods.hpp"
#include "verify/plan.hpp"
#include "verify/sleepers.hpp"
#include "verify/worlds.hpp"

namespace lanelife::verify {
namespace {

/// The edges that both layouts take.
constexpr std::array plain_edges{Edges::torus(), Edges::dead()};

// Around words, vectors of each width, and rows of 64 strips.
constexpr std::array awkward_widths{1,   2,    3,    31,   63,   64,   65,   100,  127,  128,
                                    129, 191,  192,  255,  256,  257,  320,  511,  512,  513,
                                    640, 1000, 1023, 1024, 1025, 2048, 4095, 4096, 4097, 4160};
// Around pairs of rows, and bands for 2, 4, 8 and 16 lanes.
constexpr std::array awkward_heights{1,  2,  3,  4,  5,  7,  8,   9,   15,  16,  17,  24,  31,
                                     32, 33, 48, 63, 64, 65, 100, 127, 128, 129, 250, 257, 304};

using Recipes = std::vector<Recipe>;

Recipes tiny_boards(Chooser& choose) {
  Recipes recipes;
  for (int height = 1; height <= 6; ++height) {
    for (const int width : {1, 2, 3, 4, 5, 6, 63, 64, 65}) {
      for (const World& world : choose.scope().worlds) {
        for (const double density : {0.25, 0.5}) {
          recipes.push_back(
              {{width, height}, world, choose.soup(density), choose.call_per_tuning(1)});
        }
      }
    }
  }
  return recipes;
}

Recipes empty_to_full(Chooser& choose) {
  Recipes recipes;
  for (const int width : awkward_widths) {
    for (const double density : {0.0, 0.02, 0.2, 0.8, 0.98, 1.0}) {
      const Size size{width, choose.between(1, 20)};
      Recipe recipe{size, choose.world(), choose.soup(density), {choose.call(1)}};
      if (choose.scope().many_generations)
        recipe.calls.push_back(choose.call(choose.between(0, 20)));
      recipes.push_back(recipe);
    }
  }
  return recipes;
}

Recipes every_width(Chooser& choose) {
  Recipes recipes;
  for (int width = 1; width <= 4225; ++width) {
    if (width > 1100 && (width + 1) % 64 > 2) continue;  // From there, those beside a whole word.
    const Size size{width, choose.between(8, 24)};
    recipes.push_back({size, choose.world(), choose.soup(0.4), choose.call_per_guard(1)});
  }
  return recipes;
}

Recipes every_height(Chooser& choose) {
  Recipes recipes;
  for (int height = 1; height <= 300; ++height) {
    const Size size{choose.between(20, 270), height};
    recipes.push_back({size, choose.world(), choose.soup(0.4), {choose.call(1)}});
  }
  return recipes;
}

/// Every neighbourhood at every cell: at each bit of a vector, and in the corners.
Recipes neighbourhoods_at_each_cell(Chooser& choose) {
  constexpr std::array<Size, 3> sizes{{{66, 9}, {768, 6}, {579, 18}}};
  const std::vector<World>& worlds = choose.scope().worlds;
  const std::int64_t first_tuning = choose.between(0, choose.tunings() - 1);
  const std::int64_t first_world = choose.between(0, std::ssize(worlds) - 1);
  Recipes recipes;
  for (std::int64_t sweep = 0; sweep < std::max(std::ssize(sizes), choose.tunings()); ++sweep) {
    const std::uint64_t seed = choose.seed();
    const std::int64_t quarter = sweep % 3 + 1;
    for (unsigned bits = 0; bits < 512; ++bits) {
      const auto fill = [=](Size size) {
        const Point start{size.width * quarter / 4, size.height * quarter / 4};
        return one_neighbourhood_each(size, bits, start, seed);
      };
      Call call = choose.call(1, (first_tuning + sweep) % choose.tunings());
      call.setup.threads = 1;
      recipes.push_back({sizes[sweep % sizes.size()],
                         worlds[(first_world + sweep) % worlds.size()],
                         fill,
                         {call}});
    }
  }
  return recipes;
}

/// Every neighbourhood in every column and every row, so across each seam between words, lanes,
/// bands and threads, and across the edges.
Recipes neighbourhoods_across_seams(Chooser& choose) {
  Recipes recipes;
  const auto add = [&](Size wanted, auto make, std::int64_t Size::*side) {
    for (const World& world : choose.scope().worlds) {
      for (const int half : {0, 1}) {
        const auto fill = [=, seed = choose.seed()](Size size) {
          return make(size, size.*side * half / 2, seed);
        };
        recipes.push_back({wanted, world, fill, choose.call_per_tuning(1)});
      }
    }
  };
  for (const int width : awkward_widths) {
    if (width > 1025) break;
    add({width, neighbourhood_run}, neighbourhoods_down_columns, &Size::width);
  }
  for (const int height : awkward_heights) {
    add({neighbourhood_run, height}, neighbourhoods_along_rows, &Size::height);
  }
  return recipes;
}

/// Calls on both sides of where each tuning's passes end, and of where anyone's are likely to.
std::vector<Call> calls_around_depths(Chooser& choose, std::int64_t most) {
  std::vector<Call> calls;
  const auto add = [&](std::int64_t generations, std::int64_t tuning) {
    if (0 < generations && generations <= most) calls.push_back(choose.call(generations, tuning));
  };
  if (!choose.scope().engine) {
    for (std::int64_t generations = 1; generations <= 257; ++generations) {
      if (generations <= 50 || (generations + 1) % 32 <= 2) add(generations, 0);
    }
    return calls;
  }
  for (std::int64_t tuning = 0; tuning < choose.tunings(); ++tuning) {
    for (const std::int64_t depth : engine::generation_thresholds(engine::all_tunings()[tuning])) {
      for (const std::int64_t generations : {depth - 1, depth, depth + 1}) add(generations, tuning);
      add(2 * depth + choose.between(0, 3), tuning);
    }
    add(choose.between(1, std::min<std::int64_t>(most, 50)), tuning);
  }
  return calls;
}

Recipes pass_depths(Chooser& choose) {
  if (!choose.scope().many_generations) return {};
  Recipes recipes;
  const auto add = [&](Size size, const World& world, std::int64_t most) {
    recipes.push_back({size, world, choose.soup(0.4), calls_around_depths(choose, most)});
  };
  // These go to any depth. They have room for a soup to stay busy that long.
  for (const World& world : choose.scope().worlds) add({130, 67}, world, INT64_MAX);
  for (const Size size : {Size{64, 304}, {257, 129}, {1024, 64}, {4161, 33}}) {
    add(size, choose.world(), INT64_MAX);
  }
  // These go as deep as their share of the reference's time allows.
  const auto add_within_budget = [&](Size size) {
    constexpr std::int64_t updates = 2'000'000;
    add(size, choose.world(), std::max<std::int64_t>(updates / (size.width * size.height), 3));
  };
  for (const int width : awkward_widths) add_within_budget({width, choose.one_of(awkward_heights)});
  for (const int height : awkward_heights)
    add_within_budget({choose.one_of(awkward_widths), height});
  return recipes;
}

/// Every neighbourhood, in odd rows and even ones, through each sweep of each rule's circuit.
Recipes rules_in_each_sweep(Chooser& choose) {
  if (!choose.scope().engine) return {};
  Recipes recipes;
  const auto add = [&](std::int64_t width, const World& world, std::int64_t generations) {
    for (const int top : {0, 1}) {
      const auto fill = [=, seed = choose.seed()](Size size) {
        return neighbourhoods_in_patch(size, top, seed);
      };
      std::vector<Call> calls = choose.call_per_tuning(1);
      calls.push_back(choose.call(generations, 0));
      for (Call& call : calls) call.setup.threads = 1;  // Or there would be no narrow sweep.
      // Low enough for every tuning to take it in one slab.
      recipes.push_back({{width, choose.between(35, 39)}, world, fill, calls});
    }
  };
  const std::int64_t long_call = engine::machine_tuning().strip_generations;
  for (const Rule& rule : draw_rules(choose.random())) {
    add(choose.between(neighbourhood_patch.width, 64), {rule, Edges::torus()}, long_call);
    add(choose.between(65, 200), {rule, Edges::torus()}, long_call);
    add(choose.between(neighbourhood_patch.width, 200), {rule, Edges::dead()}, long_call);
    add(choose.between(512, 1100), {rule, choose.one_of(plain_edges)}, 2);
  }
  return recipes;
}

/// Under B0, halos and margins come alive unless they are cleared at every depth.
Recipes rules_at_pass_depths(Chooser& choose) {
  if (!choose.scope().engine) return {};
  Recipes recipes;
  for (const Rule& rule : draw_rules(choose.random())) {
    for (const Edges& edges : plain_edges) {
      const Size size{choose.between(1, 300), choose.between(8, 100)};
      recipes.push_back({size, {rule, edges}, choose.soup(0.4), calls_around_depths(choose, 25)});
    }
  }
  return recipes;
}

Recipes twisted_edges(Chooser& choose) {
  if (!choose.scope().engine) return {};
  Recipes recipes;
  const auto add = [&](Size size, std::int64_t generations) {
    const Rule rule = draw_table_rule(choose.random());
    for (const Edges& edges : draw_twisted_edges(choose.random())) {
      const std::int64_t side = std::min<std::int64_t>(std::max(size.width, size.height), 321);
      recipes.push_back({edges == Edges::sphere() ? Size{side, side} : size,
                         {rule, edges},
                         choose.soup(0.5),
                         {choose.call(1), choose.call(generations)}});
    }
  };
  for (int height = 1; height <= 4; ++height) {
    for (int width = 1; width <= 4; ++width) add({width, height}, 3);
  }
  for (const int width : awkward_widths) add({width, choose.between(1, 9)}, 3);
  for (const int height : awkward_heights) add({choose.between(1, 140), height}, 3);
  add({130, 66}, 2 * engine::machine_tuning().pass_generations);
  return recipes;
}

/// Sides past 16 bits, and boards on which the machine's own tuning uses bands and threads.
Recipes large_boards(Chooser& choose) {
  Recipes recipes;
  for (const Size size : {Size{65'601, 9}, {33, 65'601}, {1024, 1024}, {4099, 2053}}) {
    Recipe recipe{size, choose.world(), choose.soup(0.4), {choose.call(1, 0)}};
    if (choose.scope().engine) recipe.calls.front().setup.threads = 2;
    recipes.push_back(recipe);
  }
  return recipes;
}

constexpr std::array families{
    tiny_boards,
    empty_to_full,
    rules_in_each_sweep,
    twisted_edges,
    rules_at_pass_depths,
    every_width,
    every_height,
    neighbourhoods_at_each_cell,
    neighbourhoods_across_seams,
    pass_depths,
    sleeping_regions,
    large_boards,
    boards_in_batches,
};

}  // namespace

Scope engine_scope() {
  Scope scope{.worlds = {}};
  for (const Edges& edges : plain_edges) scope.worlds.push_back({Rule(), edges});
  return scope;
}

std::span<const Family> all_families() { return families; }

}  // namespace lanelife::verify
