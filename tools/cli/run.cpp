#include <algorithm>
#include <chrono>
#include <exception>
#include <memory>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "jobs/simulation.hpp"
#include "runtime/memory.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output_arguments.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"
#include "tools/common/run_command.hpp"

namespace lanelife::cli {
namespace {

struct RunAndPictureArguments : RunArguments {
  OutputArguments shaping;
  std::optional<std::chrono::milliseconds> delay;
};

std::vector<Option> run_and_picture_options(RunAndPictureArguments& arguments) {
  std::vector<Option> options = run_options(arguments, output_or_gif_option(arguments.output));
  const auto every = std::ranges::find(options, "--every", &Option::names);
  every->help = "Generations between the rows of --csv (default: 1) or a GIF's frames";
  options.insert(every + 1, delay_option(arguments.delay));
  return with_output_options(arguments.shaping, std::move(options));
}

void check_picture_options(const RunAndPictureArguments& arguments, bool gif) {
  if (arguments.delay && !gif) refuse("--delay needs -o FILE.gif");
  if (arguments.plan.every && !gif && !arguments.csv) refuse("--every needs --csv or -o FILE.gif");
  if (gif && arguments.csv) refuse("give either --csv or -o FILE.gif, not both");
  if (arguments.plan.checkpoint_seconds && (gif || arguments.shaping.is_picture())) {
    refuse("--checkpoint needs a file that can be resumed, not a GIF or a picture with --scale");
  }
}

/// Connects a run to the signals, and to a progress line that it starts in `progress`.
jobs::RunHooks watch_run(const RunArguments& arguments, std::optional<ProgressLine>& progress) {
  // Rows on the terminal show the progress themselves.
  if (!arguments.csv || !output_is_screen()) progress.emplace(arguments.plan.steps, "generations");
  // With nothing to save, flush or wipe, a signal may as well end the program where it is.
  if (!arguments.output && !arguments.csv && !progress->shown()) return {};
  catch_interrupts(can_stall(arguments.output));
  return {interrupted, [&progress](std::uint64_t done) {
            if (progress) progress->update(done);
          }};
}

ExitStatus run_to_gif(const RunAndPictureArguments& arguments) {
  constexpr std::chrono::milliseconds default_delay{50};
  const std::string path = arguments.output->string();
  refuse_to_overwrite(path, {{"the input", input_path(arguments.input)}});
  jobs::Simulation simulation = start_simulation(arguments.input);
  std::optional<ProgressLine> progress;
  const jobs::Animation animation =
      jobs::animate(simulation,
                    {path, arguments.plan, arguments.shaping.scale,
                     arguments.delay.value_or(default_delay), arguments.shaping.window},
                    [&] { return watch_run(arguments, progress); });
  progress.reset();
  if (animation.complete) {
    print_summary({simulation.universe(), animation.stepping}, arguments.json,
                  arguments.output == standard_output);
    return ExitStatus::done;
  }
  const std::string saved =
      fmt::format("saved {} {}, up to generation {}, to {}", animation.frames,
                  animation.frames == 1 ? "frame" : "frames", animation.last_generation, path);
  try {
    if (animation.failure) std::rethrow_exception(animation.failure);
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("{}; {}", runtime::cause_of(error), saved));
  }
  report(animation.frames > 0 ? "interrupted; " + saved
                              : "interrupted before the first frame; did not write " + path);
  return ExitStatus::interrupted;
}

/// Saves whatever is reached, however the run ends. After an interrupt it returns the line to
/// report.
std::optional<std::string> step_and_save(jobs::LongRun& run, jobs::Simulation& simulation, bool csv,
                                         std::optional<ProgressLine>& progress) {
  try {
    csv ? run.run_with_csv(print_some) : run.run();
  } catch (const std::exception& error) {
    if (!run.worth_saving()) throw;
    throw std::runtime_error(simulation.save_unfinished(runtime::cause_of(error)));
  }
  progress.reset();
  if (run.left() > 0) {
    return simulation.save_unfinished(fmt::format("interrupted with {} steps to go", run.left()));
  }
  simulation.save();
  return std::nullopt;
}

// The file comes before what is printed: the reader may open it at once, or may never read.
ExitStatus run_to_file(const RunAndPictureArguments& arguments) {
  jobs::Simulation simulation = start_simulation(
      arguments.input, destination_of(arguments.output, arguments.shaping, arguments.input));
  simulation.warn_of_losses(arguments.plan.steps > 0);
  std::optional<ProgressLine> progress;
  jobs::LongRun run(simulation, arguments.plan, watch_run(arguments, progress));
  std::optional<std::string> interruption;
  try {
    interruption = step_and_save(run, simulation, arguments.csv, progress);
  } catch (const std::exception&) {
    print_if_possible(run.unwritten_rows());
    throw;
  }
  if (interruption) {
    print_if_possible(run.unwritten_rows());
    report(*interruption);
    return ExitStatus::interrupted;
  }
  if (arguments.csv) {
    print(run.unwritten_rows());
  } else {
    print_summary({simulation.universe(), run.stepping()}, arguments.json,
                  arguments.output == standard_output);
  }
  return ExitStatus::done;
}

ExitStatus run_pattern(const RunAndPictureArguments& arguments) {
  const bool gif = writes("gif", arguments.output, arguments.shaping);
  check_picture_options(arguments, gif);
  check_together(arguments, gif);
  exit_on_interrupt();
  return gif ? run_to_gif(arguments) : run_to_file(arguments);
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<RunAndPictureArguments>();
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
      .options = run_and_picture_options(*arguments),
      .run = [arguments] { return run_pattern(*arguments); },
  };
}

}  // namespace lanelife::cli
