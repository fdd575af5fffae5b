#include <chrono>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include <lanelife/settle.hpp>

#include "tools/cli/commands.hpp"
#include "tools/cli/long_run.hpp"
#include "tools/cli/still.hpp"
#include "tools/cli/summary.hpp"
#include "tools/cli/world.hpp"
#include "tools/common/console.hpp"
#include "tools/common/interrupt.hpp"
#include "tools/common/values.hpp"

namespace lanelife::cli {
namespace {

struct SettleArguments {
  WorldArguments world;
  std::uint64_t max_steps = default_max_steps;
  std::optional<std::filesystem::path> output;
  std::optional<Scale> scale;
  bool json = false;
};

ExitStatus run(const SettleArguments& arguments) {
  exit_on_interrupt();
  World world(arguments.world, still_painter(arguments.scale, arguments.output, arguments.world));
  Universe& universe = world.universe();
  const char* advice = universe.bounds().finite()
                           ? "raise --max-steps to look further"
                           : "in an unbounded world an escaping glider means that there is none, "
                             "so try --size WxH";

  SettleOptions options{.max_steps = arguments.max_steps};
  if (arguments.output) {
    catch_interrupts();
    options.on_progress = [](std::uint64_t /*generation*/) { return !interrupted(); };
  }
  const auto start = std::chrono::steady_clock::now();
  const std::optional<Cycle> cycle = settle(universe, options);
  if (!cycle && interrupted()) {
    report(save_unfinished(std::move(world), arguments.output, "interrupted"));
    return ExitStatus::interrupted;
  }
  const Summary summary{universe,
                        std::chrono::steady_clock::now() - start,
                        // Like `generation`, the transient goes on from the file's count.
                        {{"transient", cycle ? std::optional(universe.generation()) : std::nullopt},
                         {"period", cycle ? std::optional(cycle->period) : std::nullopt}}};

  const std::string text = arguments.json ? summary.json() : summary.text();
  if (arguments.output) std::move(world).save(*arguments.output);
  print(text);
  if (cycle) return ExitStatus::done;
  report(fmt::format("no repeat within {} generations; {}", arguments.max_steps, advice));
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
      .options = with_world_options(
          arguments->world,
          {{"--max-steps", "N",
            "Give up unless a state repeats within this many (default: 1000000)",
            store(arguments->max_steps, parse_count)},
           output_option(arguments->output),
           scale_option(arguments->scale),
           flag("--json", "Print the summary as one JSON object", arguments->json)}),
      .run = [arguments] { return run(*arguments); },
  };
}

}  // namespace lanelife::cli
