#include <algorithm>
#include <chrono>
#include <memory>

#include <fmt/format.h>

#include <lanelife/settle.hpp>

#include "analysis/objects/identify.hpp"
#include "runtime/memory.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output_arguments.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"
#include "tools/common/run_command.hpp"

namespace lanelife::cli {
namespace {

struct SettleArguments {
  InputArguments input;
  std::uint64_t max_steps = default_max_steps;
  std::optional<std::filesystem::path> output;
  OutputArguments shaping;
  bool json = false;
};

/// Only a quick look, which leaves out large patterns.
bool is_spaceship_leaving(const Universe& universe, std::uint64_t max_steps) {
  IdentifyOptions quick{.on_progress = [](std::uint64_t /*generation*/) { return !interrupted(); }};
  quick.max_steps = std::min(quick.max_steps, max_steps);
  quick.max_growth = 10'000;
  if (!universe.bounds().whole_plane() || universe.population() > quick.max_growth) return false;
  bool is_leaving = false;
  runtime::within_memory([&] { is_leaving = objects::ends_with_spaceship(universe, quick); });
  return is_leaving;
}

const char* advice_for(const Bounds& bounds) {
  if (bounds.finite()) return "raise --max-steps to look further";
  if (!bounds.whole_plane())
    return "in an unbounded world an escaping glider means that there is none, so try --size WxH";
  return "on the plane an escaping glider means that there is none, so try `lanelife identify`, or "
         "--size WxH";
}

ExitStatus settle_pattern(const SettleArguments& arguments) {
  exit_on_interrupt();
  jobs::Simulation simulation = start_simulation(
      arguments.input, destination_of(arguments.output, arguments.shaping, arguments.input));
  Universe& universe = simulation.universe();
  simulation.warn_of_losses(arguments.max_steps > 0);
  if (arguments.output) catch_interrupts(can_stall(arguments.output));
  const auto start = std::chrono::steady_clock::now();
  const bool is_leaving = is_spaceship_leaving(universe, arguments.max_steps);
  if (is_leaving) {
    report(
        fmt::format("a spaceship is leaving, so no state repeats within {} generations or ever; "
                    "`lanelife identify` gives the lifespan and the objects, and --size WxH "
                    "settles it on a torus",
                    arguments.max_steps));
  }
  const std::optional<Cycle> cycle =
      arguments.output ? jobs::settle_and_rescue(simulation, arguments.max_steps, interrupted)
                       : settle(universe, {.max_steps = arguments.max_steps});
  if (!cycle && interrupted()) {
    report(simulation.save_unfinished("interrupted"));
    return ExitStatus::interrupted;
  }
  const RunSummary summary{
      universe,
      std::chrono::steady_clock::now() - start,
      // Like `generation`, the transient goes on from the file's count.
      {{"transient", cycle ? std::optional(universe.generation()) : std::nullopt},
       {"period", cycle ? std::optional(cycle->period) : std::nullopt}}};

  simulation.save();
  print_summary(summary, arguments.json, arguments.output == standard_output);
  if (cycle) return ExitStatus::done;
  if (!is_leaving) {
    report(fmt::format("no repeat within {} generations; {}", arguments.max_steps,
                       advice_for(universe.bounds())));
  }
  return ExitStatus::undecided;
}

}  // namespace

Command settle_command() {
  const auto arguments = std::make_shared<SettleArguments>();
  return {
      .name = "settle",
      .summary = "Run until a state repeats, and give the exact transient and period",
      .examples = {"lanelife settle patterns/r-pentomino.rle --size 20x20",
                   "lanelife settle patterns/glider.rle --size 100x101 --json",
                   "lanelife settle --soup 0.5 --size 256x256 --seed 1 -o ash.rle"},
      .options = with_input_options(
          arguments->input,
          with_output_options(
              arguments->shaping,
              {{"--max-steps", "N",
                "Give up unless a state repeats within this many (default: 1000000)",
                store(arguments->max_steps, parse_count)},
               output_option(arguments->output),
               flag("--json", "Print the summary as one JSON object", arguments->json)})),
      .run = [arguments] { return settle_pattern(*arguments); },
  };
}

}  // namespace lanelife::cli
