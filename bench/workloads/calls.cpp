// What a caller pays who steps a little and then looks at the board: rate against length of call,
// and the operations between calls. The ways of one row take turns, so their ratios can be trusted.
#include <algorithm>
#include <array>
#include <cstring>
#include <random>

#include <fmt/format.h>

#include <lanelife/bytes.hpp>
#include <lanelife/edit.hpp>
#include <lanelife/live_cells.hpp>
#include <lanelife/universe.hpp>

#include "bench/measure/measurement.hpp"
#include "bench/workloads/suite.hpp"
#include "verify/cases/random_rules.hpp"

namespace lanelife::bench {
namespace {

/// One of the things that a row times. It has passed its check.
struct Way {
  double updates;               ///< In a run.
  std::function<double()> run;  ///< Returns the seconds that it timed.
};

/// Runs the ways in turn, at least nine times, and gives each one's best rate under its key.
Figures best_rates(const std::map<std::string, Way>& ways, LogicMeter& logic,
                   const Repeat& repeat) {
  Figures figures;
  std::map<std::string, std::vector<double>> times;
  const auto round = [&] {
    ++figures["runs"];
    const double seconds = seconds_of([&] {
      for (const auto& [key, way] : ways) {
        keep_highest(figures, key, way.updates / times[key].emplace_back(way.run()));
      }
    });
    logic.follow(seconds);
    return seconds;
  };
  repeat(round);
  while (figures["runs"] < 9) round();
  add_spread(figures, times.contains("rate") ? times["rate"] : times.rbegin()->second);
  return figures;
}

/// Calls on a torus in the caller's memory.
Way board_calls(const std::string& kernel, Size size, std::int64_t generations,
                bool skip_idle = false) {
  Workload work{.section = "",
                .implementation = kernel_implementation(kernel),
                .size = size,
                .generations = generations,
                .callers_memory = true,
                .skip_idle = skip_idle};
  work.implementation.gate_limit.reset();  // The row measures one for all of its ways.
  const auto measurement = std::make_shared<Measurement>(work, available_memory());
  return {work.updates(), [measurement] { return measurement->run(); }};
}

/// Calls on a batch of tori, under Life unless each board has one of `rules`.
Way batch_calls(const std::string& kernel, Size size, std::size_t count, std::int64_t generations,
                const std::vector<Rule>& rules = {}) {
  constexpr std::int64_t total = Workload::busy_generations;
  const auto batch = std::make_shared<Batch>(size, count);
  const auto engine =
      std::make_shared<BatchEngine>(EngineOptions{.kernel = kernel, .skip_idle = false});
  const auto run = [=] {
    fill_soups(*batch);
    return seconds_of([&] {
      for (std::int64_t done = 0; done < total; done += generations) {
        rules.empty() ? engine->step(*batch, generations)
                      : engine->step(*batch, rules, generations);
      }
    });
  };
  run();
  check_sample(*batch, [&](Board& board, std::size_t i) {
    return Engine({.rule = rules.empty() ? Rule() : rules[i], .kernel = "scalar"})
               .step(board, total) > 0;
  });
  return {static_cast<double>(size.width * size.height * total * count), run};
}

constexpr std::array call_lengths{1, 16, 256};

/// A batch of so many boards, or with 0 a single one.
Figures time_call_lengths(const std::string& kernel, Size size, std::size_t boards,
                          const Repeat& repeat) {
  std::map<std::string, Way> ways;
  for (const int length : call_lengths) {
    ways[fmt::format("rate_{}", length)] =
        boards == 0 ? board_calls(kernel, size, length) : batch_calls(kernel, size, boards, length);
  }
  LogicMeter logic(kernel);
  Figures figures = logic.with_limit(best_rates(ways, logic, repeat));
  for (const int length : call_lengths) {
    figures[fmt::format("share_{}", length)] =
        figures[fmt::format("rate_{}", length)] / figures["gate_limit"];
  }
  return figures;
}

/// The rate of `ours`, and under `key` that of what it is set against.
Figures time_against(const std::string& kernel, const Way& ours, const char* key, const Way& theirs,
                     const Repeat& repeat) {
  LogicMeter logic(kernel);
  return logic.with_limit(best_rates({{"rate", ours}, {key, theirs}}, logic, repeat));
}

Figures time_busy_skipping(const std::string& kernel, Size size, int generations,
                           const Repeat& repeat) {
  return time_against(kernel, board_calls(kernel, size, generations, true), "no_skip_rate",
                      board_calls(kernel, size, generations), repeat);
}

Figures time_rule_for_each_board(const std::string& kernel, Size size, const Repeat& repeat) {
  std::mt19937_64 random(1);
  std::vector<Rule> rules(4096);
  std::ranges::generate(rules, [&] { return verify::draw_life_like_rule(random); });
  return time_against(kernel, batch_calls(kernel, size, rules.size(), 256, rules), "life_rate",
                      batch_calls(kernel, size, rules.size(), 256), repeat);
}

/// Whole commands, less the best time of one that makes no steps.
Figures time_csv(const std::string& kernel, Size size, const Repeat& repeat) {
  const process::TemporaryFolder folder;
  const auto command = [&](int steps) -> Way {
    Board end = soup(size);
    Engine({.kernel = kernel, .skip_idle = false}).step(end, steps);
    const std::string last_row = fmt::format("\n{},{},", steps, population(end));
    return {1, [=, &folder] {
              return lanelife_seconds(
                  folder,
                  {"run", "--soup", "0.5", "--size", to_string(size), "--steps",
                   std::to_string(steps), "--csv", "--threads", "1", "--kernel", kernel},
                  last_row);
            }};
  };
  constexpr int steps = 1024;
  LogicMeter logic(kernel);
  Figures best = best_rates({{"whole", command(steps)},
                             {"start", command(0)},
                             {"step_rate", board_calls(kernel, size, 1)}},
                            logic, repeat);
  const double seconds = 1 / best["whole"] - 1 / best["start"];
  return logic.with_limit(
      {{"rate", static_cast<double>(size.width * size.height * steps) / seconds},
       {"step_rate", best["step_rate"]},
       {"runs", best["runs"]}});
}

/// What the operations on a board work on. The answers here are found cell by cell.
struct Operands {
  explicit Operands(Size size) : left(soup(size)), right(soup(size, {.index = 1})), lone(size) {
    lone.set(middle);
    for (std::int64_t i = 0; i < size.width * size.height; ++i) {
      bytes.push_back(right.get({i % size.width, i / size.width}) ? 1 : 0);
      alive += bytes.back();
    }
    unpacked.resize(bytes.size());
  }

  Board left;
  Board right;
  Board copy_of_left = left;
  Board lone;  ///< One live cell, so that finding its box reads every word.
  Point middle{left.width() / 2, left.height() / 2};
  std::vector<std::uint8_t> bytes;  ///< The cells of `right`.
  std::vector<std::uint8_t> unpacked;
  std::uint64_t alive = 0;  ///< In `right`.
  bool wrong = false;       ///< Set by an operation that gives a wrong answer.
};

struct Operation {
  std::string_view name;
  void (*run)(Operands& on);
  /// What a cell of `left` is after one run.
  bool (*cell)(bool left, bool right) = [](bool left, bool) { return left; };
};

const Operation operations[] = {
    {"population", [](Operands& on) { on.wrong |= population(on.right) != on.alive; }},
    {"equal", [](Operands& on) { on.wrong |= on.left != on.copy_of_left; }},
    {"bounding-box",
     [](Operands& on) {
       on.wrong |= bounding_box(on.lone) != Box::at(on.middle, {1, 1});
     }},
    {"and", [](Operands& on) { on.left &= on.right; }, [](bool a, bool b) { return a && b; }},
    {"or", [](Operands& on) { on.left |= on.right; }, [](bool a, bool b) { return a || b; }},
    {"xor", [](Operands& on) { on.left ^= on.right; }, [](bool a, bool b) { return a != b; }},
    {"and-not", [](Operands& on) { on.left -= on.right; }, [](bool a, bool b) { return a && !b; }},
    {"invert", [](Operands& on) { invert(on.left); }, [](bool a, bool) { return !a; }},
    {"pack-bytes", [](Operands& on) { pack_bytes(on.bytes, on.left.width(), on.left); },
     [](bool, bool b) { return b; }},
    {"unpack-bytes", [](Operands& on) { unpack_bytes(on.right, on.unpacked, on.right.width()); }},
};

void check_operation(const Operation& operation, Operands& on) {
  operation.run(on);
  for (std::int64_t i = 0; i < std::ssize(on.bytes); ++i) {
    const Point at{i % on.left.width(), i / on.left.width()};
    on.wrong |= on.left.get(at) != operation.cell(on.copy_of_left.get(at), on.right.get(at));
  }
  if (on.wrong || (operation.name == "unpack-bytes" && on.unpacked != on.bytes)) {
    throw std::runtime_error("the result differs from that found cell by cell");
  }
}

/// Against memcpy of the board, or for a conversion of its byte for each cell.
Figures time_operation(const Operation& operation, Size size, const Repeat& repeat) {
  Operands on(size);
  check_operation(operation, on);
  Board spare(size);
  const auto copy = [&] {
    if (operation.name.ends_with("bytes")) {
      std::memcpy(on.unpacked.data(), on.bytes.data(), on.bytes.size());
    } else {
      std::memcpy(spare.data(), on.right.data(), 8 * spare.stride() * size.height);
    }
  };
  // Through a std::function, so that the compiler cannot drop a copy that repeats the last.
  const auto repeated = [&](const std::function<void()>& work) -> Way {
    constexpr int calls = 32;
    return {static_cast<double>(calls * on.bytes.size()), [work] {
              return seconds_of([&] {
                for (int call = 0; call < calls; ++call) work();
              });
            }};
  };
  return time_against(default_fast_kernel(), repeated([&] { operation.run(on); }), "copy_rate",
                      repeated(copy), repeat);
}

/// What a viewer of a universe works on.
struct Viewed {
  static constexpr Size pixels{512, 512};
  static constexpr std::int64_t scale = 8;
  static constexpr Size size{scale * pixels.width, scale* pixels.height};
  static constexpr Box window = Box::at({-size.width / 2, -size.height / 2}, size);
  static constexpr Box area = Box::at({-501, -300}, {1024, 768});  ///< Not on a word's boundary.

  void draw_frame() {
    universe.density(window.corner(), pixels, scale, shades, pixels.width);
    alive = universe.population();
  }

  /// Throws unless the last frame shows these cells.
  void check_frame(const Board& cells, std::uint64_t elsewhere = 0) const {
    std::vector<int> counts(shades.size());
    for (const Point cell : live_cells(cells))
      ++counts[cell.y / scale * pixels.width + cell.x / scale];
    const auto shade_of = [](int count) { return (255 * count + 63) / 64; };
    if (alive != population(cells) + elsewhere ||
        !std::ranges::equal(counts, shades, {}, shade_of)) {
      throw std::runtime_error("the frame differs from that found cell by cell");
    }
  }

  Universe universe;
  Board stamp = soup(area.size(), {.index = 1});
  std::vector<std::uint8_t> shades = std::vector<std::uint8_t>(pixels.width * pixels.height);
  std::uint64_t alive = 0;
};

/// Calls that each count as one pass over the window.
Way viewer_calls(const std::function<void()>& prepare, const std::function<void()>& call) {
  constexpr int calls = 8;
  return {1.0 * calls * Viewed::size.width * Viewed::size.height, [=] {
            prepare();
            return seconds_of([&] {
              for (int done = 0; done < calls; ++done) call();
            });
          }};
}

struct ViewerAction {
  std::string_view name;
  void (*run)(Viewed& on);
  /// Does the same to a board of the window.
  void (*on_board)(const Viewed& on, Board& cells) = [](const Viewed&, Board&) {};
};

const ViewerAction viewer_actions[] = {
    {"frame", [](Viewed& on) { on.draw_frame(); }},
    {"copy", [](Viewed& on) { on.universe = on.universe.copy(); }},
    {"clear", [](Viewed& on) { on.universe.clear(Viewed::area); },
     [](const Viewed&, Board& cells) {
       paste(Board(Viewed::area.size()), cells, Viewed::area.corner() - Viewed::window.corner());
     }},
    {"paste", [](Viewed& on) { on.universe.paste(on.stamp, Viewed::area.corner()); },
     [](const Viewed& on, Board& cells) {
       paste(on.stamp, cells, Viewed::area.corner() - Viewed::window.corner());
     }},
};

/// On a busy soup, against single steps of it.
Figures time_viewer_action(const ViewerAction& action, const Bounds& bounds, const Repeat& repeat) {
  const Board start = soup(Viewed::size);
  Viewed on;
  const auto restart = [&] {
    on.universe = Universe(CellSet(start, Viewed::window.corner()), {.bounds = bounds});
    on.universe.step();
  };
  restart();
  Board expected = on.universe.cells(Viewed::window);
  const std::uint64_t elsewhere = on.universe.population() - population(expected);
  action.run(on);
  action.on_board(on, expected);
  on.draw_frame();
  on.check_frame(expected, elsewhere);
  return time_against(default_fast_kernel(), viewer_calls(restart, [&] { action.run(on); }),
                      "step_rate", viewer_calls(restart, [&] { on.universe.step(); }), repeat);
}

/// A frame of 64 blocks on the plane, with a million cells far outside the window and without.
Figures time_sparse_frame(const Repeat& repeat) {
  const Board block = Board::from_text("## ##");
  Board near(Viewed::size);
  Viewed alone;
  for (int i = 0; i < 64; ++i) {
    const Point corner{i % 8 * 500 + 100, i / 8 * 500 + 100};
    paste(block, near, corner);
    alone.universe.paste(block, Viewed::window.corner() + corner);
  }
  Viewed with_far{alone.universe.copy()};
  for (int i = 0; i < 250'000; ++i) {
    with_far.universe.paste(block, {1'000'000 + i % 500 * 16, i / 500 * 16});
  }
  const auto frames = [&](Viewed& on, std::uint64_t elsewhere) {
    on.universe.step(2);
    on.draw_frame();
    on.check_frame(near, elsewhere);
    return viewer_calls([&on] { on.universe.step(); }, [&on] { on.draw_frame(); });
  };
  return time_against(default_fast_kernel(), frames(with_far, 1'000'000), "alone_rate",
                      frames(alone, 0), repeat);
}

}  // namespace

std::vector<Benchmark> calls_suite(const SuiteOptions& options) {
  std::vector<Benchmark> all;
  // The side of a board, and how many there are if they are a batch.
  constexpr std::pair<int, int> shapes[] = {{64, 0},   {100, 0},  {256, 0},   {1000, 0},
                                            {1024, 0}, {4096, 0}, {25, 1024}, {64, 1024}};
  for (const std::string& kernel : options.main_kernels()) {
    for (const auto& [side, boards] : shapes) {
      const Size size{side, side};
      all.push_back(
          {fmt::format("calls/{}/{}/boards:{}", kernel, to_string(size), std::max(boards, 1)),
           section::call_lengths, std::bind_front(time_call_lengths, kernel, size, boards)});
    }
  }

  const std::string kernel = default_fast_kernel();
  const auto add = [&](Size size, std::string_view work, const auto& measure) {
    all.push_back({fmt::format("against/{}/{}/{}", kernel, to_string(size), work), section::against,
                   measure});
  };
  for (const int side : options.full ? std::vector{64, 256, 1024, 4096} : std::vector{64, 1024}) {
    const Size size{side, side};
    for (const int length : call_lengths) {
      add(size, fmt::format("skipping:{}", length),
          std::bind_front(time_busy_skipping, kernel, size, length));
    }
  }
  constexpr Size small{32, 32};
  add(small, "rule-for-each", std::bind_front(time_rule_for_each_board, kernel, small));
  constexpr Size size{1024, 1024};
  add(size, "run-csv", std::bind_front(time_csv, kernel, size));
  for (const Operation& operation : operations) {
    add(size, operation.name, std::bind_front(time_operation, operation, size));
  }
  for (const ViewerAction& action : viewer_actions) {
    add(Viewed::size, action.name,
        std::bind_front(time_viewer_action, action, Bounds{Viewed::size}));
    add(Viewed::size, fmt::format("plane-{}", action.name),
        std::bind_front(time_viewer_action, action, Bounds{}));
  }
  add(Viewed::size, "sparse-frame", time_sparse_frame);
  return all;
}

}  // namespace lanelife::bench
