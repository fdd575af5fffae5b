#include <chrono>
#include <exception>
#include <memory>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "tools/cli/animation.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/long_run.hpp"
#include "tools/cli/run_arguments.hpp"
#include "tools/cli/still.hpp"
#include "tools/cli/summary.hpp"
#include "tools/cli/world.hpp"
#include "tools/common/console.hpp"
#include "tools/common/interrupt.hpp"

namespace lanelife::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::string row_of(const Universe& universe) {
  return csv_row(universe.generation(), universe.population(), universe.bounds());
}

/// Prints a row for the start, for every `every` generations from there, and for the end.
void step_with_csv(LongRun& run, const Universe& universe, std::uint64_t every) {
  // A write for each row would take longer than a small board's generation.
  constexpr std::chrono::milliseconds between_writes{20};
  std::string rows = csv_header + row_of(universe);
  for (Clock::time_point written{}; run.left() > 0 && !interrupted();) {
    if (Clock::now() - written > between_writes) {
      print(std::exchange(rows, {}));
      written = Clock::now();
    }
    const std::uint64_t left = run.left();
    try {
      run.advance(every);
    } catch (const Error&) {
      print(rows);
      throw;
    }
    if (run.left() != left) rows += row_of(universe);
  }
  print(rows);
}

struct Stepped {
  std::uint64_t left;
  std::chrono::duration<double> time;
};

Stepped step(World& world, const RunArguments& arguments) {
  LongRun run(world, arguments.run);
  try {
    if (arguments.run.prints_rows) {
      step_with_csv(run, world.universe(), arguments.every.value_or(1));
    } else {
      run.advance(arguments.run.steps);
    }
  } catch (const std::exception& error) {
    throw std::runtime_error(std::move(run).rescue(error));
  }
  return {run.left(), run.stepping()};
}

ExitStatus run_to_gif(const RunArguments& arguments, const PictureArguments& picture) {
  World world(arguments.world);
  const auto stepping = animate(world, arguments, picture);
  if (!stepping) return ExitStatus::interrupted;
  const Summary summary{world.universe(), *stepping};
  print(arguments.json ? summary.json() : summary.text());
  return ExitStatus::done;
}

ExitStatus run(const RunArguments& arguments, const PictureArguments& picture) {
  const bool csv = arguments.run.prints_rows;
  const std::optional<std::filesystem::path>& output = arguments.run.output;
  check_together(arguments, picture);

  exit_on_interrupt();
  if (has_extension(output, ".gif")) return run_to_gif(arguments, picture);
  World world(arguments.world, still_painter(picture.scale, output, arguments.world));
  const Stepped stepped = step(world, arguments);
  if (stepped.left > 0) {
    const std::string cause = fmt::format("interrupted with {} steps to go", stepped.left);
    report(save_unfinished(std::move(world), output, cause));
    return ExitStatus::interrupted;
  }
  const Summary summary{world.universe(), stepped.time};
  const std::string text = csv ? "" : arguments.json ? summary.json() : summary.text();
  // The file comes first: whoever reads the summary may open it at once.
  if (output) std::move(world).save(*output);
  print(text);
  return ExitStatus::done;
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  const auto picture = std::make_shared<PictureArguments>();
  return {
      .name = "run",
      .summary = "Advance a pattern or a soup by some generations",
      .examples =
          {"lanelife run patterns/acorn.rle --steps 5206",
           "lanelife run --soup 0.5 --size 1024x1024 --seed 1 --steps 100 --json",
           "lanelife run patterns/gosper-gun.rle --rule B3/S23:P100,80 --steps 300 -o gun.pbm",
           "lanelife run --soup 0.5 --size 256x256 --steps 1000 --csv --every 100",
           "lanelife run patterns/gosper-gun.rle --steps 120 --scale 4 -o gun.gif",
           "echo 'b2o$2o$bo!' | lanelife run - --steps 1103"},
      .options = run_options(*arguments, *picture),
      .run = [arguments, picture] { return run(*arguments, *picture); },
  };
}

}  // namespace lanelife::cli
