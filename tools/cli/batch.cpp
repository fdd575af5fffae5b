#include <algorithm>
#include <memory>

#include "tools/cli/batch_files.hpp"
#include "tools/cli/batch_summary.hpp"
#include "tools/cli/commands.hpp"
#include "tools/common/interrupt.hpp"
#include "tools/common/progress_line.hpp"

namespace lanelife::cli {
namespace {

/// Nothing if it is interrupted.
std::optional<BatchSummary> run_chunks(BatchRunner& runner, BatchFiles& files) {
  const BatchJob& job = runner.job();
  BatchSummary summary;
  ProgressLine progress(job.count * job.rules.size(), "boards");
  const BatchRunner::OnProgress report_progress = [&](std::uint64_t results_done) {
    progress.update(summary.results + results_done);
    return !interrupted();
  };
  for (std::uint64_t done = 0; done < job.count;) {
    const std::size_t count = std::min<std::uint64_t>(runner.capacity(), job.count - done);
    const std::optional<BatchChunk> chunk =
        runner.compute(job.first + done, count, report_progress);
    if (!chunk || interrupted()) return std::nullopt;
    files.write(*chunk);
    summary.add(job, *chunk);
    done += count;
  }
  return summary;
}

ExitStatus batch(const BatchArguments& arguments) {
  check_together(arguments);
  exit_on_interrupt();
  BatchRunner runner(arguments);
  catch_interrupts();  // Or unfinished files would stay behind.
  BatchFiles files(arguments, runner.job());
  const std::optional<BatchSummary> summary = run_chunks(runner, files);
  if (!summary) return ExitStatus::interrupted;
  files.commit();
  return print_summary(*summary, arguments, runner);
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
