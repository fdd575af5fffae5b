#include <memory>

#include "tools/cli/commands.hpp"
#include "tools/common/batch_command.hpp"
#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

bool run_with_progress(jobs::BatchRunner& runner, jobs::BatchWriter& writer) {
  ProgressLine progress(runner.job().count * runner.job().rules.size(), "boards");
  return jobs::run_batch(runner, writer, [&](std::uint64_t results_done) {
    progress.update(results_done);
    return !interrupted();
  });
}

ExitStatus batch(const BatchArguments& arguments) {
  check_together(arguments);
  exit_on_interrupt();
  const std::unique_ptr<jobs::BatchRunner> runner = open_batch(arguments);
  warn_of_losses(arguments, runner->job());
  prepare_for_interrupts(arguments);
  jobs::BatchWriter writer(arguments.outputs, runner->job());
  if (!run_with_progress(*runner, writer)) return ExitStatus::interrupted;
  return finish_batch(writer, arguments, *runner);
}

}  // namespace

Command batch_command() {
  const auto arguments = std::make_shared<BatchArguments>();
  return {
      .name = "batch",
      .summary = "Step or settle many small boards at once",
      .examples = {"lanelife batch --soup 0.5 --size 32x32 --count 10000 --settle -o census.csv",
                   "lanelife batch --soup 0.3 --size 25x25 --count 1000 --steps 5 --pairs -o p.npy",
                   "lanelife batch --soup 0.5 --size 64x64 --count 100 --steps 256 --rule Life "
                   "--rule HighLife --json"},
      .options = batch_options(*arguments),
      .run = [arguments] { return batch(*arguments); },
  };
}

}  // namespace lanelife::cli
