// The families of cases. A new size or family is a line in one of these lists. Rules and edges come
// from random_rules.cpp, and tunings and pass depths from policies.hpp.
#include "verify/cases/families.hpp"

#include <algorithm>
#include <array>

#include "verify/cases/neighbourhoods.hpp"
#include "verify/cases/random_rules.hpp"
#include "verify/plugin/plugin_board.hpp"

namespace lanelife::verify {
namespace {

/// The edges that every layout supports.
constexpr std::array plain_edges{Edges::torus(), Edges::dead()};

// On each side of a word, of a vector of each width, and of a row of 64 strips.
constexpr std::array awkward_widths{1,   2,    3,    31,   63,   64,   65,   100,  127,  128,
                                    129, 191,  192,  255,  256,  257,  320,  511,  512,  513,
                                    640, 1000, 1023, 1024, 1025, 2048, 4095, 4096, 4097, 4160};
// On each side of a pair of rows, and of the segments of 2, 4, 8 and 16 lanes.
constexpr std::array awkward_heights{1,  2,  3,  4,  5,  7,  8,   9,   15,  16,  17,  24,  31,
                                     32, 33, 48, 63, 64, 65, 100, 127, 128, 129, 250, 257, 304};

CaseSpecs tiny_boards(RandomChoices& choose) {
  CaseSpecs specs;
  for (int height = 1; height <= 6; ++height) {
    for (const int width : {1, 2, 3, 4, 5, 6, 63, 64, 65}) {
      for (const Dynamics& dynamics : choose.capabilities().common) {
        for (const double density : {0.25, 0.5}) {
          specs.push_back(
              {{width, height}, dynamics, choose.soup(density), choose.call_per_tuning(1)});
        }
      }
    }
  }
  return specs;
}

CaseSpecs empty_to_full(RandomChoices& choose) {
  CaseSpecs specs;
  for (const int width : awkward_widths) {
    for (const double density : {0.0, 0.02, 0.2, 0.8, 0.98, 1.0}) {
      const Size size{width, choose.between(1, 20)};
      CaseSpec spec{size, choose.dynamics(), choose.soup(density), {choose.call(1)}};
      if (choose.capabilities().many_generations)
        spec.calls.push_back(choose.call(choose.between(0, 20)));
      specs.push_back(spec);
    }
  }
  return specs;
}

CaseSpecs every_width(RandomChoices& choose) {
  CaseSpecs specs;
  for (int width = 1; width <= 4225; ++width) {
    // Past 1100, only the multiples of 64 and the widths beside them.
    if (width > 1100 && (width + 1) % 64 > 2) continue;
    const Size size{width, choose.between(8, 24)};
    specs.push_back({size, choose.dynamics(), choose.soup(0.4), choose.call_per_guard(1)});
  }
  return specs;
}

CaseSpecs every_height(RandomChoices& choose) {
  CaseSpecs specs;
  for (int height = 1; height <= 300; ++height) {
    const Size size{choose.between(20, 270), height};
    specs.push_back({size, choose.dynamics(), choose.soup(0.4), {choose.call(1)}});
  }
  return specs;
}

/// Every neighbourhood at every cell: at each bit of a vector, and in the corners.
CaseSpecs neighbourhoods_at_each_cell(RandomChoices& choose) {
  constexpr std::array<Size, 3> sizes{{{66, 9}, {768, 6}, {579, 18}}};
  const std::vector<Dynamics>& common = choose.capabilities().common;
  const std::int64_t first_tuning = choose.between(0, choose.tunings() - 1);
  const std::int64_t first_dynamics = choose.between(0, std::ssize(common) - 1);
  CaseSpecs specs;
  for (std::int64_t sweep = 0; sweep < std::max<std::int64_t>(std::ssize(sizes), choose.tunings());
       ++sweep) {
    const std::uint64_t seed = choose.seed();
    const std::int64_t quarter = sweep % 3 + 1;
    for (unsigned bits = 0; bits < 512; ++bits) {
      const auto fill = [=](Size size) {
        const Point start{size.width * quarter / 4, size.height * quarter / 4};
        return one_neighbourhood_each(size, bits, start, seed);
      };
      Call call = choose.call(1, (first_tuning + sweep) % choose.tunings());
      call.setup.threads = 1;
      specs.push_back({sizes[sweep % sizes.size()],
                       common[(first_dynamics + sweep) % common.size()],
                       fill,
                       {call}});
    }
  }
  return specs;
}

/// Every neighbourhood in every column and every row, so across each seam between words, lanes,
/// blocks and threads, and across the edges.
CaseSpecs neighbourhoods_across_seams(RandomChoices& choose) {
  CaseSpecs specs;
  const auto add = [&](Size wanted, auto make, std::int64_t Size::*side) {
    for (const Dynamics& dynamics : choose.capabilities().common) {
      for (const int half : {0, 1}) {
        const auto fill = [=, seed = choose.seed()](Size size) {
          return make(size, size.*side * half / 2, seed);
        };
        specs.push_back({wanted, dynamics, fill, choose.call_per_tuning(1)});
      }
    }
  };
  for (const int width : awkward_widths) {
    if (width > 1025) break;
    add({width, neighbourhood_length}, neighbourhoods_down_columns, &Size::width);
  }
  for (const int height : awkward_heights) {
    add({neighbourhood_length, height}, neighbourhoods_along_rows, &Size::height);
  }
  return specs;
}

/// Calls of up to `most` generations, on both sides of each count at which a tuning changes the
/// engine's path. A plugin's counts are unknown, so it gets the likely ones.
std::vector<Call> calls_around_depths(RandomChoices& choose, std::int64_t most) {
  std::vector<Call> calls;
  const auto add = [&](std::int64_t generations, std::int64_t tuning) {
    if (0 < generations && generations <= most) calls.push_back(choose.call(generations, tuning));
  };
  if (!choose.capabilities().engine) {
    for (std::int64_t generations = 1; generations <= 257; ++generations) {
      if (generations <= 50 || (generations + 1) % 32 <= 2) add(generations, 0);
    }
    return calls;
  }
  for (std::int64_t tuning = 0; tuning < choose.tunings(); ++tuning) {
    for (const std::int64_t depth : generation_thresholds(tuning)) {
      for (const std::int64_t generations : {depth - 1, depth, depth + 1}) add(generations, tuning);
      add(2 * depth + choose.between(0, 3), tuning);
    }
    add(choose.between(1, std::min<std::int64_t>(most, 50)), tuning);
  }
  return calls;
}

CaseSpecs pass_depths(RandomChoices& choose) {
  if (!choose.capabilities().many_generations) return {};
  CaseSpecs specs;
  const auto add = [&](Size size, const Dynamics& dynamics, std::int64_t most) {
    specs.push_back({size, dynamics, choose.soup(0.4), calls_around_depths(choose, most)});
  };
  // These get calls of any length, and are large enough for a soup to stay active that long.
  for (const Dynamics& dynamics : choose.capabilities().common) add({130, 67}, dynamics, INT64_MAX);
  for (const Size size : {Size{64, 304}, {257, 129}, {1024, 64}, {4161, 33}}) {
    add(size, choose.dynamics(), INT64_MAX);
  }
  // These get the calls that the reference can follow in a fixed number of cell updates.
  const auto add_within_budget = [&](Size size) {
    constexpr std::int64_t updates = 2'000'000;
    add(size, choose.dynamics(), std::max<std::int64_t>(updates / (size.width * size.height), 3));
  };
  for (const int width : awkward_widths) add_within_budget({width, choose.one_of(awkward_heights)});
  for (const int height : awkward_heights)
    add_within_budget({choose.one_of(awkward_widths), height});
  return specs;
}

/// Every neighbourhood, in odd rows and even ones, through each sweep of each rule's circuit.
CaseSpecs rules_in_each_sweep(RandomChoices& choose) {
  if (!choose.capabilities().engine) return {};
  CaseSpecs specs;
  const auto add = [&](std::int64_t width, const Dynamics& dynamics, std::int64_t generations,
                       std::int64_t height = 0) {
    for (const int top : {0, 1}) {
      const auto fill = [=, seed = choose.seed()](Size size) {
        return neighbourhoods_in_area(size, top, seed);
      };
      std::vector<Call> calls = choose.call_per_tuning(1);
      calls.push_back(choose.call(generations, 0));
      // Only without padding are short rows loaded several at once.
      calls.front().setup.padding = calls.back().setup.padding = 0;
      // With several threads, short rows go one generation at a time.
      for (Call& call : calls) call.setup.threads = 1;
      // Low enough for every tuning to take it in one slab.
      specs.push_back(
          {{width, height != 0 ? height : choose.between(35, 39)}, dynamics, fill, calls});
    }
  };
  for (const Rule& rule : draw_rules(choose.random())) {
    // Short rows have a sweep for each size of slot, and two for the 64x64 torus.
    add(64, {rule, Edges::torus()}, 3, 64);
    add(choose.between(neighbourhood_area.width, 63), {rule, choose.one_of(plain_edges)}, 3);
    for (const int words : {2, 3, 4, 7}) {
      add(64 * words - choose.between(0, 63), {rule, choose.one_of(plain_edges)}, 3);
    }
    // Strips of whole words make their halo in the sweep.
    for (const Edges& edges : plain_edges) add(64 * choose.between(2, 4), {rule, edges}, 2);
    // For the widest vectors: a row that is one column, a last column of two vectors, and one of a
    // single vector that overlaps an inner column.
    for (const int words : {13, 27, 35}) {
      add(64 * words - choose.between(0, 63), {rule, choose.one_of(plain_edges)}, 2);
    }
  }
  return specs;
}

/// Under B0, halos and margins come alive unless they are cleared at every depth.
CaseSpecs rules_at_pass_depths(RandomChoices& choose) {
  if (!choose.capabilities().engine) return {};
  CaseSpecs specs;
  for (const Rule& rule : draw_rules(choose.random())) {
    for (const Edges& edges : plain_edges) {
      const Size size{choose.between(1, 300), choose.between(8, 100)};
      specs.push_back({size, {rule, edges}, choose.soup(0.4), calls_around_depths(choose, 25)});
    }
  }
  return specs;
}

CaseSpecs twisted_edges(RandomChoices& choose) {
  if (!choose.capabilities().engine) return {};
  CaseSpecs specs;
  const auto add = [&](Size size, std::int64_t generations) {
    const Rule rule = draw_table_rule(choose.random());
    for (const Edges& edges : draw_twisted_edges(choose.random())) {
      const std::int64_t side = std::min<std::int64_t>(std::max(size.width, size.height), 321);
      specs.push_back({edges == Edges::sphere() ? Size{side, side} : size,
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
  add({70, 300}, 2);  // End columns are stepped 256 rows at a time.
  add({130, 66}, 2 * engine::machine_policy().tuning.pass_generations);

  // Strips take a Klein bottle only under a rule that is its own mirror image. These calls go as
  // deep as the halos of rows and of words, and further.
  for (const Edges& edges : draw_twisted_edges(choose.random())) {
    if (edges == Edges::sphere() || edges == Edges::cross_surface()) continue;
    for (const Size size : {Size{choose.between(65, 200), choose.between(8, 12)}, {128, 70}}) {
      std::vector<Call> calls = choose.call_per_tuning(64);
      calls.push_back(choose.call(129));
      specs.push_back({size, {Rule(), edges}, choose.soup(0.4), calls});
    }
  }
  return specs;
}

/// Sides that overflow 16 bits, and boards on which the machine's own tuning uses blocks and
/// threads.
CaseSpecs large_boards(RandomChoices& choose) {
  CaseSpecs specs;
  for (const Size size : {Size{65'601, 9}, {33, 65'601}, {1024, 1024}, {4099, 2053}}) {
    CaseSpec spec{size, choose.dynamics(), choose.soup(0.4), {choose.call(1, 0)}};
    if (choose.capabilities().engine) spec.calls.front().setup.threads = 2;
    specs.push_back(spec);
  }
  return specs;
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
    sparse_boards,
    large_boards,
    boards_in_batches,
    whole_board_operations,
    endless_and_edited_worlds,
    calls_in_a_row,
    long_calls,
    larger_boards,
};

}  // namespace

CaseSpecs boards_in_batches(RandomChoices& choose) {
  if (!choose.capabilities().engine) return {};
  CaseSpecs specs;
  const auto add = [&](Size size, const Dynamics& dynamics, std::int64_t generations) {
    // Tuning 1 uses every thread, however little work there is.
    Call call = choose.call(generations, choose.between(0, 1));
    call.setup.padding = call.setup.reused = 0;
    call.setup.threads = std::min<std::int64_t>(call.setup.threads, 2);
    // For each thread, one full group of the widest vectors (512 boards) and part of another.
    call.setup.batch = call.setup.threads * choose.between(512, 600);
    if (dynamics.edges == Edges::sphere()) size.width = size.height;
    specs.push_back({size, dynamics, choose.soup(0.4), {call}});
  };
  const auto small = [&] { return Size{choose.between(1, 10), choose.between(1, 10)}; };

  for (const Dynamics& dynamics : choose.capabilities().common) {
    for (const Size size : {Size{1, 1}, {2, 3}, {5, 5}, {8, 8}, {9, 17}}) add(size, dynamics, 70);
    for (const int width : {31, 63, 64, 65, 129}) add({width, choose.between(1, 9)}, dynamics, 5);
  }
  for (const Rule& rule : draw_rules(choose.random())) {
    add(small(), {rule, choose.dynamics().edges}, choose.between(1, 40));
  }
  for (const Edges& edges : draw_twisted_edges(choose.random())) {
    add(small(), {Rule(), edges}, 40);
    add(small(), {draw_table_rule(choose.random()), edges}, 3);
  }

  const auto add_with_rules = [&](Size size, const Edges& edges, std::int64_t generations,
                                  bool are_life_like) {
    add(size, {draw_life_like_rule(choose.random()), edges}, generations);
    specs.back().calls.front().setup.rules = 2 * choose.between(1, 2000) + (are_life_like ? 0 : 1);
  };
  for (const Edges& edges : plain_edges) {
    for (const std::int64_t generations : {1, 2, 40}) {
      add_with_rules({choose.between(11, 20), choose.between(11, 20)}, edges, generations, true);
      add_with_rules(small(), edges, generations, false);
    }
  }
  for (const Edges& edges : draw_twisted_edges(choose.random()))
    add_with_rules(small(), edges, 5, true);

  for (const Edges& edges : plain_edges) {
    // Boards with their own rules go in groups even in a short call, so these are packed.
    for (const int width : {63, 64, 65, 129})
      add_with_rules({width, choose.between(1, 9)}, edges, 2, true);
    // Under the machine's tuning these are stepped where they lie, some of them in stacks.
    for (const Size size : {Size{64, 2}, {25, 25}, {64, 16}, {64, 19}, {100, 9}}) {
      add(size, {draw_table_rule(choose.random()), edges}, size.width == 64 ? 2 : 1);
      specs.back().calls.front().setup.tuning = 0;
    }
    add({64, 64}, {Rule(), edges}, 2);
    specs.back().calls.front().setup.tuning = 0;
  }
  return specs;
}

Capabilities plugin_capabilities(const Plugin& plugin) {
  return {.common = {Dynamics{}},
          .engine = false,
          .many_generations = plugin.descriptor().step_many != nullptr,
          .fit = std::bind_front(nearest_size, plugin)};
}

Capabilities engine_capabilities() {
  Capabilities capabilities{.common = {}};
  for (const Edges& edges : plain_edges) capabilities.common.push_back({Rule(), edges});
  return capabilities;
}

std::span<const Family> all_families() { return families; }

}  // namespace lanelife::verify
