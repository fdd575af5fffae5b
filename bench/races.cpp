#include "bench/races.hpp"

#include <algorithm>
#include <optional>
#include <system_error>

#include <fmt/core.h>

#include <lanelife/engine.hpp>
#include <lanelife/soup.hpp>

#include "bench/settling.hpp"
#include "bench/stepper.hpp"
#include "bench/stopwatch.hpp"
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

Figures race_on_soup(Size size, std::int64_t generations) {
  const std::string kernel = main_kernel();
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

struct LongRun {
  const char* name;
  const char* rle;
  std::int64_t generations;
  int population;  ///< At the end, according to Golly.
};

/// The time of a whole command that prints `answer`, or nothing if the program is not installed.
std::optional<double> command_seconds(const process::TemporaryFolder& temporary,
                                      const std::vector<std::string>& words,
                                      const std::string& answer) {
  process::Outcome outcome;
  double seconds = 0;
  try {
    seconds = seconds_of([&] { outcome = temporary.run(words); });
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
    return std::nullopt;
  }
  std::erase(outcome.out, ',');  // bgolly groups its digits.
  if (outcome.status != 0 || outcome.out.find(answer) == std::string::npos) {
    throw std::runtime_error(words.front() + " did not report the known population");
  }
  return seconds;
}

Figures race_on_plane(const LongRun& run) {
  const process::TemporaryFolder temporary;
  const std::string file = temporary.path() / "start.rle";
  process::write_file(file, run.rle);
  const std::string steps = std::to_string(run.generations);
  const std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("lanelife");
  return best_of_rounds([&] {
    const std::optional<double> ours = command_seconds(
        temporary,
        {program, "run", file, "--steps", steps, "--threads", "1", "--kernel", main_kernel()},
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

}  // namespace

std::vector<Race> races() {
  std::vector<Race> all;
  constexpr Size torus{4088, 4088};
  for (const int generations : {256, 20'000}) {
    all.push_back({fmt::format("effective/soup/{}/generations:{}", to_string(torus), generations),
                   [=] { return race_on_soup(torus, generations); }});
  }
  for (const LongRun& run : {LongRun{"acorn", patterns::acorn, 5206, 633},
                             LongRun{"lidka", patterns::lidka, 30'000, 1623},
                             LongRun{"gosper-gun", patterns::gosper_gun, 100'000, 16'713}}) {
    all.push_back({fmt::format("effective/{}/plane/generations:{}", run.name, run.generations),
                   [=] { return race_on_plane(run); }});
  }
  for (const Race& race : settling_races()) all.push_back(race);
  return all;
}

}  // namespace lanelife::bench
