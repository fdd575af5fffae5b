#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "batch_output.hpp"
#include "batch_summary.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "interrupt.hpp"
#include "progress_line.hpp"
#include "system/files.hpp"

namespace lanelife::cli {
namespace {

/// Replaces what is at its path only on commit().
class BufferedFile {
 public:
  explicit BufferedFile(const std::filesystem::path& path)
      : file_(path), output_([this](std::string_view bytes) { file_.write(bytes); }) {}

  io::Output& output() { return output_; }
  void commit() { file_.commit(); }

 private:
  system::OutputFile file_;
  io::Output output_;
};

/// Whichever files were asked for.
class BatchFiles {
 public:
  BatchFiles(const BatchArguments& arguments, const BatchJob& job)
      : job_(job), pairs_(arguments.pairs) {
    if (arguments.csv) write_csv_header(csv_.emplace(*arguments.csv).output(), job);
    if (arguments.npy) write_npy_header(npy_.emplace(*arguments.npy).output(), job, pairs_);
  }

  void write(const BatchChunk& chunk) {
    if (csv_) write_csv_chunk(csv_->output(), job_, chunk);
    if (npy_) write_npy_chunk(npy_->output(), job_, pairs_, chunk);
  }

  /// Both are written out before either replaces anything.
  void commit() {
    if (csv_) csv_->output().flush();
    if (npy_) npy_->output().flush();
    if (csv_) csv_->commit();
    if (npy_) npy_->commit();
  }

 private:
  const BatchJob& job_;
  bool pairs_;
  std::optional<BufferedFile> csv_;
  std::optional<BufferedFile> npy_;
};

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
  print(summary_text(*summary, arguments, runner));

  if (!arguments.settle || summary->settled == summary->results) return ExitStatus::done;
  report(fmt::format("{} of {} boards did not repeat within {} generations; raise --max-steps",
                     summary->results - summary->settled, summary->results, runner.job().steps));
  return ExitStatus::undecided;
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
