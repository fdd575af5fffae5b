#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "commands.hpp"
#include "console.hpp"
#include "summary.hpp"
#include "values.hpp"
#include "world.hpp"

namespace lanelife::cli {
namespace {

using Clock = std::chrono::steady_clock;

struct RunArguments {
  WorldArguments world;
  std::uint64_t steps = 0;
  std::optional<std::filesystem::path> output;
  bool json = false;
  bool csv = false;
  std::optional<std::uint64_t> every;
};

std::string csv_row(const Universe& universe) {
  const std::uint64_t alive = universe.population();
  const auto [width, height] = universe.bounds().size;
  const double area = static_cast<double>(width) * static_cast<double>(height);
  const std::string density =
      universe.bounds().finite() ? fmt::format("{}", static_cast<double>(alive) / area) : "";
  return fmt::format("{},{},{}\n", universe.generation(), alive, density);
}

/// Prints a row for the start, for every `every` generations from there, and for the end.
void step_with_csv(Universe& universe, std::uint64_t steps, std::uint64_t every) {
  // A write for each row would take longer than a small board's generation.
  constexpr std::chrono::milliseconds between_writes{20};
  std::string rows = "generation,population,density\n" + csv_row(universe);
  for (Clock::time_point written{}; steps > 0;) {
    if (Clock::now() - written > between_writes) {
      print(std::exchange(rows, {}));
      written = Clock::now();
    }
    try {
      steps -= universe.step(std::min(every, steps));
    } catch (const Error&) {
      print(rows);
      throw;
    }
    rows += csv_row(universe);
  }
  print(rows);
}

/// Steps the universe, and returns what is left to print.
std::string step(Universe& universe, const RunArguments& arguments) {
  if (arguments.csv) {
    step_with_csv(universe, arguments.steps, arguments.every.value_or(1));
    return "";
  }
  const Clock::time_point start = Clock::now();
  universe.step(arguments.steps);
  const Summary summary{universe, Clock::now() - start};
  return arguments.json ? summary.json() : summary.text();
}

ExitStatus run(const RunArguments& arguments) {
  if (arguments.csv && arguments.json) refuse("give either --csv or --json, not both");
  if (arguments.every && !arguments.csv) refuse("--every needs --csv");
  if (arguments.every == 0U) refuse("--every must be at least 1");
  World world(arguments.world);
  const std::string summary = step(world.universe(), arguments);
  // The file comes first: whoever reads the summary may open it at once.
  if (arguments.output) std::move(world).save(*arguments.output);
  print(summary);
  return ExitStatus::done;
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  return {
      .name = "run",
      .summary = "Advance a pattern or a soup by some generations",
      .examples =
          {"lanelife run patterns/acorn.rle --steps 5206",
           "lanelife run --soup 0.5 --size 1024x1024 --seed 1 --steps 100 --json",
           "lanelife run patterns/gosper-gun.rle --rule B3/S23:P100,80 --steps 300 -o gun.pbm",
           "lanelife run --soup 0.5 --size 256x256 --steps 1000 --csv --every 100",
           "echo 'b2o$2o$bo!' | lanelife run - --steps 1103"},
      .options = with_world_options(
          arguments->world,
          {required({"--steps", "N", "Generations to advance, counted from the file's",
                     store(arguments->steps, parse_count)}),
           output_option(arguments->output),
           flag("--json", "Print the summary as one JSON object", arguments->json),
           flag("--csv", "Print rows of generation, population and density instead",
                arguments->csv),
           {"--every", "K", "Generations between the rows of --csv (default: 1)",
            store(arguments->every, parse_count)}}),
      .run = [arguments] { return run(*arguments); },
  };
}

}  // namespace lanelife::cli
