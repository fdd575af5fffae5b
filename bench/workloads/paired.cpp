
#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include <lanelife/engine.hpp>
#include <lanelife/settle.hpp>
#include <lanelife/soup.hpp>

#include "bench/measure/machine.hpp"
#include "bench/workloads/suite.hpp"
#include "patterns.hpp"
#include "tools/common/process.hpp"

namespace lanelife::bench {
namespace {

/// Keeps the least of each time that `round` gives, over nine rounds or as many as 0.3 s allow.
Figures best_of_rounds(const std::function<Figures()>& round) {
  Figures best;
  int runs = 0;
  for (double spent = 0; runs < 9 && spent < 0.3; ++runs) {
    for (const auto& [key, seconds] : round()) {
      double& least = best.try_emplace(key, seconds).first->second;
      least = std::min(least, seconds);
      spent += seconds;
    }
  }
  best["runs"] = runs;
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
};

/// The time of a whole command that prints `answer`, or nothing if the program is not installed.
std::optional<double> command_seconds(const process::TemporaryFolder& temporary,
                                      const std::vector<std::string>& words,
                                      const std::string& answer) {
  std::optional<process::Outcome> outcome;
  const double seconds = seconds_of([&] { outcome = run_if_installed(temporary, words); });
  if (!outcome) return std::nullopt;
  std::erase(outcome->out, ',');  // bgolly groups its digits.
  if (outcome->status != 0 || outcome->out.find(answer) == std::string::npos) {
    throw std::runtime_error(words.front() + " did not report the known population");
  }
  return seconds;
}

Figures time_against_golly(const PatternRun& run) {
  const process::TemporaryFolder temporary;
  const std::string file = temporary.path() / "start.rle";
  process::write_file(file, run.rle);
  const std::string steps = std::to_string(run.generations);
  const std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("lanelife");
  return best_of_rounds([&] {
    const std::optional<double> ours =
        command_seconds(temporary,
                        {program, "run", file, "--steps", steps, "--threads", "1", "--kernel",
                         default_fast_kernel()},
                        fmt::format("population    {}\n", run.population));
    if (!ours) throw Skipped("lanelife is not beside lanelife-bench");
    Figures times{{"best_seconds", *ours}};
    if (const std::optional<double> golly =
            command_seconds(temporary, {"bgolly", "--generation", steps, "--stepsize", steps, file},
                            fmt::format("{}: {}\n", steps, run.population))) {
      times["golly_seconds"] = *golly;
    }
    return times;
  });
}

/// settle() on soups, against one call of Engine::step to generation transient + period.
Figures time_settling(Size size, std::uint64_t count) {
  constexpr int runs = 3;
  Engine engine({.kernel = default_fast_kernel()});
  double settling = 0;
  double stepping = 0;
  double worst_ratio = 0;
  double generations = 0;
  for (std::uint64_t index = 0; index < count; ++index) {
    double best_settling = std::numeric_limits<double>::infinity();
    double best_stepping = best_settling;
    for (int run = 0; run < runs; ++run) {
      Board settled = soup(size, {.index = index});
      Board stepped = settled;
      std::optional<Cycle> cycle;
      best_settling = std::min(best_settling, seconds_of([&] { cycle = settle(engine, settled); }));
      const std::uint64_t length = cycle ? cycle->transient + cycle->period : default_max_steps;
      best_stepping = std::min(best_stepping, seconds_of([&] { engine.step(stepped, length); }));
      if (settled != stepped) throw std::runtime_error("the cycle does not close");
      generations += static_cast<double>(length) / runs;
    }
    settling += best_settling;
    stepping += best_stepping;
    worst_ratio = std::max(worst_ratio, best_settling / best_stepping);
  }
  const auto soups = static_cast<double>(count);
  return {{"soups", soups},
          {"generations", generations / soups},
          {"best_seconds", settling / soups},
          {"step_seconds", stepping / soups},
          {"worst_ratio", worst_ratio}};
}

}  // namespace

std::vector<PairedWorkload> paired_suite() {
  std::vector<PairedWorkload> all;
  constexpr Size torus{4088, 4088};
  for (const int generations : {256, 20'000}) {
    all.push_back({fmt::format("effective/soup/{}/generations:{}", to_string(torus), generations),
                   [=] { return time_skipping(torus, generations); }});
  }
  for (const PatternRun& run : {PatternRun{"acorn", patterns::acorn, 5206, 633},
                                PatternRun{"lidka", patterns::lidka, 30'000, 1623},
                                PatternRun{"gosper-gun", patterns::gosper_gun, 100'000, 16'713}}) {
    all.push_back({fmt::format("effective/{}/plane/generations:{}", run.name, run.generations),
                   [=] { return time_against_golly(run); }});
  }
  for (const auto& [side, count] : {std::pair{256, 32}, {512, 16}, {1024, 6}, {2048, 2}}) {
    const Size size{side, side};
    all.push_back({"settle/" + to_string(size),
                   [size, soups = count] { return time_settling(size, soups); },
                   section::settling});
  }
  return all;
}

}  // namespace lanelife::bench
