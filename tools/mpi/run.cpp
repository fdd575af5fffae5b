#include <algorithm>
#include <chrono>
#include <memory>

#include <fmt/core.h>

#include <lanelife/mpi.hpp>

#include "io/stream/text.hpp"
#include "tools/cli/run_arguments.hpp"
#include "tools/cli/summary.hpp"
#include "tools/common/console.hpp"
#include "tools/common/interrupt.hpp"
#include "tools/mpi/commands.hpp"

namespace lanelife::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

mpi::Universe start(const mpi::Ranks& ranks, const WorldArguments& world) {
  const mpi::Options options{.kernel = world.kernel,
                             .threads = world.threads,
                             .max_memory = world.max_memory,
                             .skip_idle = !world.no_skip};
  if (world.input) {
    return mpi::Universe::load(ranks.communicator(),
                               *world.input == "-" ? "/dev/stdin" : *world.input,
                               read_options(world), options);
  }
  io::Pattern empty;
  ranks.on_each([&] { empty = empty_world(world); });
  mpi::Universe universe(ranks.communicator(), empty, options);
  universe.fill_soup(soup_options(world));
  return universe;
}

struct Stepped {
  std::uint64_t left;
  Seconds time{};
};

/// Steps with checkpoints and rows of CSV, until it is done or any rank is interrupted.
Stepped step(const mpi::Ranks& ranks, mpi::Universe& universe, const RunArguments& arguments) {
  const LongRunOptions& run = arguments.run;
  const auto print_row = [&](const std::string& before) {
    if (!run.prints_rows) return;
    const std::uint64_t alive = universe.population();
    ranks.on_root(
        [&] { print(before + csv_row(universe.generation(), alive, universe.bounds())); });
  };
  Clock::time_point saved_at = Clock::now();
  const auto checkpoint_is_due = [&] {
    return run.checkpoint_seconds && Clock::now() - saved_at >= Seconds(*run.checkpoint_seconds);
  };
  const StepOptions watching{.on_progress = [&](std::uint64_t /*done*/) {
    return !interrupted() && !checkpoint_is_due();
  }};
  const std::uint64_t every = run.prints_rows ? arguments.every.value_or(1) : UINT64_MAX;

  print_row(csv_header);
  Stepped stepped{run.steps};
  while (stepped.left > 0 && !ranks.any(interrupted())) {
    const std::uint64_t to_next_row = every - (run.steps - stepped.left) % every;
    const Clock::time_point began = Clock::now();
    const std::uint64_t done = universe.step(std::min(stepped.left, to_next_row), watching);
    stepped.time += Clock::now() - began;
    stepped.left -= done;
    if (done == to_next_row || stepped.left == 0) print_row("");
    if (stepped.left > 0 && ranks.any(checkpoint_is_due())) {
      universe.save(*run.output);
      saved_at = Clock::now();
    }
  }
  return stepped;
}

ExitStatus run(const mpi::Ranks& ranks, const RunArguments& arguments) {
  const std::optional<std::filesystem::path>& output = arguments.run.output;
  ranks.on_each([&] {
    check_together(arguments);
    check_input(arguments.world);
  });
  mpi::Universe universe = start(ranks, arguments.world);
  if (output) catch_interrupts();
  const Stepped stepped = step(ranks, universe, arguments);
  if (output) universe.save(*output);
  if (stepped.left > 0) {
    if (ranks.is_root()) {
      report(fmt::format("interrupted with {} steps to go; saved generation {} to {}", stepped.left,
                         universe.generation(), output->string()));
    }
    return ExitStatus::interrupted;
  }
  if (arguments.run.prints_rows) return ExitStatus::done;
  const Summary summary{universe, stepped.time};
  ranks.on_root([&] { print(arguments.json ? summary.json() : summary.text()); });
  return ExitStatus::done;
}

Option pbm_output_option(const mpi::Ranks& ranks, std::optional<std::filesystem::path>& path) {
  return {"-o,--output", "FILE", "Save the result as .pbm, where every rank can reach it",
          [&](const std::string& text) {
            path = text;
            if (!io::equal_in_any_case(path->extension().string(), ".pbm")) {
              refuse("cannot write " + text + ": ranks can share only a .pbm file");
            }
            if (ranks.is_root()) io::check_can_save(*path);
          }};
}

}  // namespace

Command mpi_run_command(const mpi::Ranks& ranks) {
  const auto arguments = std::make_shared<RunArguments>();
  return {
      .name = "run",
      .summary = "Advance a torus or a dead-edged board, with a band of rows on each rank",
      .examples = {"mpirun -n 4 lanelife-mpi run --soup 0.5 --size 65536x65536 --steps 1000",
                   "mpirun -n 8 lanelife-mpi run a.pbm --steps 100000 --checkpoint 600 -o a.pbm"},
      .options = run_options(*arguments, pbm_output_option(ranks, arguments->run.output)),
      .run = [&ranks, arguments] { return run(ranks, *arguments); },
  };
}

}  // namespace lanelife::cli
