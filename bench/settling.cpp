#include "bench/settling.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include <lanelife/settle.hpp>
#include <lanelife/soup.hpp>

#include "bench/stepper.hpp"
#include "bench/stopwatch.hpp"

namespace lanelife::bench {
namespace {

Figures race_on_soups(Size size, std::uint64_t count) {
  constexpr int runs = 3;
  Engine engine({.kernel = main_kernel()});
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

std::vector<Race> settling_races() {
  std::vector<Race> all;
  for (const auto& work : {std::pair{256, 32}, {512, 16}, {1024, 6}, {2048, 2}}) {
    const Size size{work.first, work.first};
    all.push_back({"settle/" + to_string(size), [=] { return race_on_soups(size, work.second); },
                   section::settling});
  }
  return all;
}

}  // namespace lanelife::bench
