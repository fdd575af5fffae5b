
#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include <lanelife/batch.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/io.hpp>
#include <lanelife/settle.hpp>
#include <lanelife/soup.hpp>

#include "bench/measure/measurement.hpp"
#include "bench/workloads/suite.hpp"
#include "patterns.hpp"
#include "tools/common/process.hpp"

namespace lanelife::bench {
namespace {

/// Keeps the least of each time that `round` gives, over so many rounds or as many as the budget
/// allows.
Figures best_of_rounds(const std::function<Figures()>& round, int most = 9,
                       double budget_seconds = 0.3) {
  Figures best;
  int runs = 0;
  std::vector<double> ours;
  for (double spent = 0; runs < most && spent < budget_seconds; ++runs) {
    for (const auto& [key, seconds] : round()) {
      double& least = best.try_emplace(key, seconds).first->second;
      least = std::min(least, seconds);
      spent += seconds;
      if (key == "best_seconds") ours.push_back(seconds);
    }
  }
  best["runs"] = runs;
  add_spread(best, ours);
  return best;
}

Figures time_skipping(Size size, std::int64_t generations) {
  const std::string kernel = default_fast_kernel();
  Engine skipping({.kernel = kernel});
  Engine plain({.kernel = kernel, .skip_idle = false});
  const Board start = soup(size);
  Figures figures = best_of_rounds([&] {
    Board ours = start;
    Board theirs = start;
    Figures times{{"best_seconds", seconds_of([&] { skipping.step(ours, generations); })},
                  {"no_skip_seconds", seconds_of([&] { plain.step(theirs, generations); })}};
    if (ours != theirs) throw std::runtime_error("the cells differ from those with skipping off");
    return times;
  });
  figures["effective_rate"] =
      static_cast<double>(size.width * size.height * generations) / figures["best_seconds"];
  return figures;
}

struct PatternRun {
  const char* name;
  const char* rle;
  std::int64_t generations;
  int population;  ///< At the end, according to Golly.
  bool times_golly = true;
};

Figures time_against_golly(const PatternRun& run) {
  const process::TemporaryFolder temporary;
  const std::string file = (temporary.path() / "start.rle").string();
  process::write_file(file, run.rle);
  const std::string steps = std::to_string(run.generations);
  return best_of_rounds([&] {
    const double ours = lanelife_seconds(
        temporary,
        {"run", file, "--steps", steps, "--threads", "1", "--kernel", default_fast_kernel()},
        fmt::format("population    {}\n", run.population));
    Figures times{{"best_seconds", ours}};
    if (!run.times_golly) return times;
    if (const std::optional<double> golly =
            command_seconds(temporary, {"bgolly", "--generation", steps, "--stepsize", steps, file},
                            fmt::format("{}: {}\n", steps, run.population))) {
      times["golly_seconds"] = *golly;
    }
    return times;
  });
}

/// The stepping alone, in one call and in calls of one generation.
Figures time_single_steps(const std::function<Universe()>& start, std::int64_t generations) {
  return best_of_rounds([&] {
    Universe at_once = start();
    Universe one_by_one = start();
    const auto step_singly = [&] {
      for (std::int64_t done = 0; done < generations; ++done) one_by_one.step();
    };
    Figures times{{"best_seconds", seconds_of([&] { at_once.step(generations); })},
                  {"single_steps_seconds", seconds_of(step_singly)}};
    if (at_once.cells() != one_by_one.cells())
      throw std::runtime_error("the cells differ from those of single steps");
    return times;
  });
}

/// Single cells far apart on the plane, through the generation in which they die.
Figures measure_scattered_cells() {
  constexpr std::int64_t side = 256;
  constexpr std::int64_t spacing = 1000;
  CellSet::Builder builder;
  for (std::int64_t i = 0; i < side * side; ++i)
    builder.add_run({i % side * spacing, i / side * spacing}, 1);
  const CellSet cells = std::move(builder).finish();
  const MemoryMeter memory;
  Universe universe(cells, {.kernel = default_fast_kernel()});
  Figures figures{{"best_seconds", seconds_of([&] { universe.step(); })}};
  if (universe.population() != 0) throw std::runtime_error("a lone cell survived");
  if (const auto peak = memory.peak())
    figures["bytes_per_live_cell"] = static_cast<double>(*peak) / (side * side);
  return figures;
}

/// settle() on soups, against one call of Engine::step to generation transient + period.
Figures time_settling(Size size, std::uint64_t count) {
  Engine engine({.kernel = default_fast_kernel()});
  const auto soups = static_cast<double>(count);
  Figures means{{"soups", soups}};
  for (std::uint64_t index = 0; index < count; ++index) {
    std::uint64_t length = 0;
    const auto round = [&] {
      Board settled = soup(size, {.index = index});
      Board stepped = settled;
      std::optional<Cycle> cycle;
      Figures times{{"best_seconds", seconds_of([&] { cycle = settle(engine, settled); })}};
      length = cycle ? cycle->transient + cycle->period : default_max_steps;
      times["step_seconds"] = seconds_of([&] { engine.step(stepped, length); });
      if (settled != stepped) throw std::runtime_error("the cycle does not close");
      return times;
    };
    Figures best = best_of_rounds(round, 3, std::numeric_limits<double>::infinity());
    for (const char* key : {"best_seconds", "step_seconds"}) means[key] += best[key] / soups;
    means["generations"] += static_cast<double>(length) / soups;
    keep_highest(means, "worst_ratio", best["best_seconds"] / best["step_seconds"]);
  }
  return means;
}

/// Times `work` on fresh soups, and after each run calls `compare` with its seconds.
void time_batch(Batch& batch, Figures& figures, const Repeat& repeat, auto work, auto compare) {
  figures["cells"] = static_cast<double>(batch.size().width * batch.size().height);
  repeat([&] {
    fill_soups(batch);
    const double seconds = seconds_of(work);
    keep_highest(figures, "board_rate", static_cast<double>(batch.count()) / seconds);
    ++figures["runs"];
    compare(seconds);
    return seconds;
  });
}

Figures time_batch_steps(const std::string& kernel, Size size, std::size_t count,
                         const Repeat& repeat) {
  constexpr int generations = 256;
  BatchEngine engine({.kernel = kernel});
  Batch batch(size, count);
  const auto step = [&] { engine.step(batch, generations); };
  fill_soups(batch);
  step();
  Engine scalar({.kernel = "scalar"});
  check_sample(batch,
               [&](Board& board, std::size_t) { return scalar.step(board, generations) > 0; });

  LogicMeter logic(kernel);
  Figures figures;
  time_batch(batch, figures, repeat, step, [&](double seconds) { logic.follow(seconds); });
  figures["rate"] = figures["board_rate"] * figures["cells"] * generations;
  return logic.with_limit(figures);
}

/// The first of the same soups are also settled one by one, for comparison.
Figures time_batch_settling(const std::string& kernel, Size size, std::size_t count,
                            const Repeat& repeat) {
  constexpr std::size_t settled_alone = 512;
  BatchEngine engine({.kernel = kernel});
  Batch batch(size, count);
  fill_soups(batch);
  const std::vector<std::optional<Cycle>> cycles = engine.settle(batch);
  Engine scalar({.kernel = "scalar"});
  check_sample(batch,
               [&](Board& board, std::size_t i) { return settle(scalar, board) == cycles[i]; });

  Figures figures;
  const auto settle_alone = [&](double /*seconds_together*/) {
    Engine single({.kernel = kernel});
    fill_soups(batch.slice(0, settled_alone));
    const double seconds = seconds_of([&] {
      for (std::size_t i = 0; i < settled_alone; ++i) settle(single, batch[i]);
    });
    keep_highest(figures, "board_rate_alone", settled_alone / seconds);
  };
  time_batch(
      batch, figures, repeat, [&] { engine.settle(batch); }, settle_alone);
  return figures;
}

/// `run` makes all of the runs, and its "best_seconds" is the time of the first way.
Benchmark once(std::string name, std::string_view section, const std::function<Figures()>& run) {
  const auto measure = [run](const Repeat& repeat) {
    Figures figures;
    repeat([&] { return (figures = run()).at("best_seconds"); });
    return figures;
  };
  return {std::move(name), section, measure, true};
}

}  // namespace

std::vector<Benchmark> paired_suite(const SuiteOptions& options) {
  std::vector<Benchmark> all;
  constexpr Size torus{4088, 4088};
  for (const int generations : {256, 20'000}) {
    all.push_back(
        once(fmt::format("effective/soup/{}/generations:{}", to_string(torus), generations),
             section::effective, [=] { return time_skipping(torus, generations); }));
  }
  // Golly takes many seconds over the gun.
  const auto runs = {PatternRun{"acorn", patterns::acorn, 5206, 633},
                     PatternRun{"lidka", patterns::lidka, 30'000, 1623},
                     PatternRun{"gosper-gun", patterns::gosper_gun, 100'000, 16'713, options.full}};
  for (const PatternRun& run : runs) {
    all.push_back(once(fmt::format("effective/{}/plane/generations:{}", run.name, run.generations),
                       section::effective, [=] { return time_against_golly(run); }));
  }
  for (const PatternRun& run : runs) {
    const auto start = [run] {
      return Universe(io::from_text(run.rle).cells, {.kernel = default_fast_kernel()});
    };
    all.push_back(once(fmt::format("stepping/{}/plane/generations:{}", run.name, run.generations),
                       section::sparse, [=] { return time_single_steps(start, run.generations); }));
  }
  all.push_back(once("stepping/ash/4096x4096/generations:4096", section::sparse, [] {
    constexpr Size size{4096, 4096};
    Universe ash(CellSet(soup(size), Bounds{size}.box().corner()),
                 {.bounds = {size}, .kernel = default_fast_kernel()});
    ash.step(8192);
    return time_single_steps([&] { return ash.copy(); }, 4096);
  }));
  all.push_back(
      once("stepping/lone-cells/plane/generations:1", section::sparse, measure_scattered_cells));
  for (const auto& [side, count] : {std::pair{256, 32}, {512, 16}, {1024, 6}, {2048, 2}}) {
    const Size size{side, side};
    all.push_back(once("settle/" + to_string(size), section::settling,
                       std::bind_front(time_settling, size, count)));
  }
  std::vector<std::string> fastest = fast_kernels();
  if (fastest.size() > 2) fastest.resize(2);
  for (const std::string& kernel : fastest) {
    const auto add = [&](Size size, std::size_t count, const char* work, auto time) {
      all.push_back({fmt::format("batch/{}/{}/{}/boards:{}", kernel, to_string(size), work, count),
                     section::batches, std::bind_front(time, kernel, size, count)});
    };
    add({25, 25}, 4096, "step", time_batch_steps);
    add({64, 64}, 1024, "step", time_batch_steps);
    add({32, 32}, 8192, "settle", time_batch_settling);
  }
  return all;
}

}  // namespace lanelife::bench
