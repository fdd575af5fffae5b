// lanelife-mpi. Every rank runs the command. Only the root prints, and what a command throws has
// been agreed.
#include <algorithm>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include <fmt/format.h>

#include <lanelife/mpi.hpp>

#include "board/storage.hpp"
#include "mpi/ranks.hpp"
#include "tools/common/batch_command.hpp"
#include "tools/common/census_command.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"
#include "tools/common/run_command.hpp"

namespace lanelife::cli {
namespace {

mpi::Universe start_universe(const mpi::Ranks& ranks, const InputArguments& input) {
  jobs::Source source;
  ranks.on_each([&] {
    source = source_of(input);
    if (source.census) refuse("the soups of --root lie on the plane, which ranks cannot share");
  });
  const mpi::Options options{.kernel = input.kernel,
                             .threads = input.threads,
                             .max_memory = input.max_memory,
                             .skip_idle = !input.no_skip};
  if (source.file) {
    return mpi::Universe::load(ranks.communicator(), *input_path(input), source.reading, options,
                               source.interpretation);
  }
  mpi::Universe universe(ranks.communicator(), jobs::empty_pattern(source), options);
  universe.fill_soup(source.soup);
  return universe;
}

/// What jobs::Simulation is in one process.
class SharedSimulation final : public jobs::Steppable {
 public:
  SharedSimulation(const mpi::Ranks& ranks, const RunArguments& arguments)
      : ranks_(ranks),
        output_(arguments.output),
        universe_(start_universe(ranks, arguments.input)) {}

  [[nodiscard]] const mpi::Universe& universe() const { return universe_; }

  [[nodiscard]] std::uint64_t generation() const override { return universe_.generation(); }
  [[nodiscard]] std::uint64_t population() const override { return universe_.population(); }
  [[nodiscard]] const Bounds& bounds() const override { return universe_.bounds(); }
  std::uint64_t step(std::uint64_t generations, const StepOptions& options) override {
    return universe_.step(generations, options);
  }
  void save_checkpoint() override {
    if (output_) universe_.save(*output_);
  }
  [[nodiscard]] bool anywhere(bool condition) const override { return ranks_.any(condition); }

 private:
  const mpi::Ranks& ranks_;
  std::optional<std::filesystem::path> output_;
  mpi::Universe universe_;
};

/// Saves whatever is reached, unless stepping itself fails, which leaves the cells unspecified.
void step_and_save(const mpi::Ranks& ranks, jobs::LongRun& run, SharedSimulation& simulation,
                   const RunArguments& arguments) {
  bool printing = false;
  const auto print_on_root = [&](std::string_view rows) {
    std::size_t count = rows.size();
    printing = true;
    ranks.on_root([&] { count = print_some(rows); });
    printing = false;
    return count;
  };
  try {
    arguments.csv ? run.run_with_csv(print_on_root) : run.run();
  } catch (const mpi::AgreedError& error) {
    if (!printing || !arguments.output || !run.worth_saving()) throw;
    simulation.save_checkpoint();
    throw mpi::AgreedError(
        error.code(), jobs::stop_message(error.what(), simulation.generation(), arguments.output));
  }
  simulation.save_checkpoint();
}

ExitStatus run_on_ranks(const mpi::Ranks& ranks, const RunArguments& arguments) {
  ranks.on_each([&] { check_together(arguments); });
  exit_on_interrupt();
  SharedSimulation simulation(ranks, arguments);
  if (arguments.output) catch_interrupts();
  jobs::LongRun run(simulation, arguments.plan, {.stop_requested = interrupted});
  const auto print_last_rows = [&] {
    if (ranks.is_root()) print_if_possible(run.unwritten_rows());
  };
  if (const std::exception_ptr failure =
          mpi::attempt([&] { step_and_save(ranks, run, simulation, arguments); })) {
    exit_on_interrupt();
    print_last_rows();
    std::rethrow_exception(failure);
  }
  if (run.left() > 0) {
    if (!ranks.is_root()) return ExitStatus::interrupted;
    // The root must know of the interrupt, whichever rank had it, or it would wait for its reader.
    set_interrupted();
    print_last_rows();
    const std::string cause = fmt::format("interrupted with {} steps to go", run.left());
    report(jobs::stop_message(cause, simulation.generation(), arguments.output));
    return ExitStatus::interrupted;
  }
  exit_on_interrupt();  // The other ranks cannot tell the root of a signal while it prints.
  const RunSummary summary{simulation.universe(), run.stepping()};
  ranks.on_root([&] {
    arguments.csv ? print(run.unwritten_rows()) : print_summary(summary, arguments.json);
  });
  return ExitStatus::done;
}

Option pbm_output_option(const mpi::Ranks& ranks, std::optional<std::filesystem::path>& path) {
  return {"-o,--output", "FILE", "Save the result as .pbm, where every rank can reach it",
          [&](const std::string& text) {
            path = text;
            if (!has_extension(path, ".pbm")) {
              refuse("cannot write " + text + ": ranks can share only a .pbm file");
            }
            if (ranks.is_root()) io::check_can_save(*path);
          }};
}

Command mpi_run_command(const mpi::Ranks& ranks) {
  const auto arguments = std::make_shared<RunArguments>();
  return {
      .name = "run",
      .summary = "Advance a torus or a dead-edged board, with a band of rows on each rank",
      .examples = {"mpirun -n 4 lanelife-mpi run --soup 0.5 --size 65536x65536 --steps 1000",
                   "mpirun -n 8 lanelife-mpi run a.pbm --steps 100000 --checkpoint 600 -o a.pbm"},
      .options = run_options(*arguments, pbm_output_option(ranks, arguments->output)),
      .run = [&ranks, arguments] { return run_on_ranks(ranks, *arguments); },
  };
}

using jobs::BatchChunk;

static_assert(std::is_trivially_copyable_v<Cycle>, "cycles travel as bytes");

std::span<std::byte> bytes_of(BatchView boards) {
  return {reinterpret_cast<std::byte*>(boards.data()), boards.count() * board_bytes(boards.size())};
}

void send_chunk(const mpi::Ranks& ranks, const BatchChunk& chunk, bool pairs) {
  if (pairs) ranks.send(bytes_of(chunk.starts), 0);
  ranks.send(bytes_of(chunk.ends), 0);
  ranks.send(std::as_bytes(chunk.populations), 0);
  ranks.send(std::as_bytes(chunk.cycles), 0);
}

/// On the root. The boards and results take the place of those of `own`, which is no smaller and
/// has been written.
BatchChunk receive_chunk(const mpi::Ranks& ranks, int from, const BatchChunk& own, bool pairs,
                         std::uint64_t first, std::size_t count) {
  const auto scaled = [&](std::size_t length) { return length / own.starts.count() * count; };
  const BatchChunk chunk{first, own.starts.slice(0, count),
                         own.ends.slice(0, scaled(own.ends.count())),
                         own.populations.first(scaled(own.populations.size())),
                         own.cycles.first(scaled(own.cycles.size()))};
  if (pairs) ranks.receive(bytes_of(chunk.starts), from);
  ranks.receive(bytes_of(chunk.ends), from);
  ranks.receive(std::as_writable_bytes(chunk.populations), from);
  ranks.receive(std::as_writable_bytes(chunk.cycles), from);
  return chunk;
}

/// The boards that one round covers. The last ranks may get fewer than `each`, or none.
struct Round {
  std::uint64_t first;
  std::uint64_t left;
  std::uint64_t each;

  [[nodiscard]] std::uint64_t before(int rank) const { return std::min(left, each * rank); }
  [[nodiscard]] std::uint64_t first_of(int rank) const { return first + before(rank); }
  [[nodiscard]] std::size_t count_of(int rank) const { return before(rank + 1) - before(rank); }
};

/// Takes every chunk even after a failed write, since the other ranks are waiting to send.
void collect(const mpi::Ranks& ranks, const Round& round, const BatchChunk& own, bool pairs,
             jobs::BatchWriter& into) {
  std::exception_ptr failure = mpi::attempt([&] { into.add(own); });
  for (int rank = 1; rank < ranks.size() && round.count_of(rank) > 0; ++rank) {
    const BatchChunk chunk =
        receive_chunk(ranks, rank, own, pairs, round.first_of(rank), round.count_of(rank));
    if (!failure) failure = mpi::attempt([&] { into.add(chunk); });
  }
  if (failure) std::rethrow_exception(failure);
}

/// In each round the ranks compute consecutive chunks, and the root writes them in that order.
ExitStatus batch(const mpi::Ranks& ranks, BatchArguments& arguments) {
  if (!ranks.allows_threads()) arguments.input.threads = 1;
  std::unique_ptr<jobs::BatchRunner> runner;
  ranks.on_each([&] {
    check_together(arguments);
    const std::optional<std::filesystem::path>& input = arguments.input.file;
    if (input && (*input == "-" || std::filesystem::is_other(*input))) {
      refuse("every rank reads the input, so it must be a file and not a stream");
    }
    runner = open_batch(arguments);
  });
  const jobs::BatchJob& job = runner->job();
  const std::uint64_t capacity = ranks.least(static_cast<std::int64_t>(runner->capacity()));
  prepare_for_interrupts(arguments);
  std::optional<jobs::BatchWriter> writer;
  ranks.on_root([&] {
    warn_of_losses(arguments, job);
    writer.emplace(arguments.outputs, job);
  });

  for (std::uint64_t done = 0; done < job.count;) {
    const std::uint64_t left = job.count - done;
    const Round round{job.first + done, left, std::min(capacity, (left - 1) / ranks.size() + 1)};
    std::optional<BatchChunk> chunk;
    ranks.on_each([&] {
      if (round.count_of(ranks.rank()) == 0) return;
      chunk = runner->compute(round.first_of(ranks.rank()), round.count_of(ranks.rank()),
                              [](std::uint64_t /*results_done*/) { return !interrupted(); });
    });
    if (ranks.any(interrupted())) return ExitStatus::interrupted;
    if (chunk && !ranks.is_root()) send_chunk(ranks, *chunk, arguments.outputs.pairs);
    ranks.on_root([&] { collect(ranks, round, *chunk, arguments.outputs.pairs, *writer); });
    done += round.before(ranks.size());
  }
  // The other ranks cannot tell the root of a signal while it prints.
  if (!ranks.is_root()) exit_on_interrupt();
  ExitStatus status = ExitStatus::done;
  ranks.on_root([&] { status = finish_batch(*writer, arguments, *runner); });
  return static_cast<ExitStatus>(ranks.most(static_cast<int>(status)));
}

Command mpi_batch_command(const mpi::Ranks& ranks) {
  const auto arguments = std::make_shared<BatchArguments>();
  std::vector<Option> options = batch_options(*arguments);
  option_named(options, "INPUT").help = "A .npy file of shape (N, H, W)";
  return {
      .name = "batch",
      .summary = "Step or settle many small boards, spread over the ranks",
      .examples = {"mpirun -n 4 lanelife-mpi batch --soup 0.5 --size 32x32 --count 1000000 "
                   "--settle -o census.csv"},
      .options = std::move(options),
      .run = [&ranks, arguments] { return batch(ranks, *arguments); },
  };
}

class RankProcesses final : public Processes {
 public:
  explicit RankProcesses(const mpi::Ranks& ranks) : ranks_(ranks) {}

  [[nodiscard]] int rank() const override { return ranks_.rank(); }
  [[nodiscard]] int count() const override { return ranks_.size(); }
  [[nodiscard]] bool allows_threads() const override { return ranks_.allows_threads(); }
  void on_each(const std::function<void()>& work) const override { ranks_.on_each(work); }
  [[nodiscard]] std::int64_t most(std::int64_t value) const override { return ranks_.most(value); }

  [[nodiscard]] std::vector<std::string> gather(std::string text) const override {
    std::uint64_t length = text.size();
    if (!ranks_.is_root()) {
      ranks_.send(std::as_bytes(std::span(&length, 1)), 0);
      ranks_.send(std::as_bytes(std::span(text)), 0);
      return {};
    }
    std::vector<std::string> texts{std::move(text)};
    for (int from = 1; from < ranks_.size(); ++from) {
      ranks_.receive(std::as_writable_bytes(std::span(&length, 1)), from);
      ranks_.receive(std::as_writable_bytes(std::span(texts.emplace_back(length, ' '))), from);
    }
    return texts;
  }

 private:
  const mpi::Ranks& ranks_;
};

Command mpi_census_command(const Processes& processes) {
  Command command = census_command(processes);
  command.summary += ", spread over the ranks";
  command.examples = {"mpirun -n 4 lanelife-mpi census --root test --count 1e8 -o objects.csv"};
  return command;
}

ExitStatus run_on(const mpi::Ranks& ranks, int argc, const char* const* argv) {
  const RankProcesses processes(ranks);
  Command program{.name = "lanelife-mpi",
                  .summary = "lanelife on the ranks of an MPI job. Start it with mpirun or srun.",
                  .commands = {mpi_run_command(ranks), mpi_batch_command(ranks),
                               mpi_census_command(processes)}};
  // No command may start until every rank has accepted the arguments.
  std::function<ExitStatus()> chosen;
  for (Command& command : program.commands) {
    command.run = [&chosen, run = std::move(command.run)] {
      chosen = run;
      return ExitStatus::done;
    };
  }
  // The root goes first, so that it alone answers --help.
  ranks.on_root([&] { dispatch(program, argc, argv); });
  if (!ranks.any(chosen != nullptr)) return ExitStatus::done;
  ranks.on_each([&] {
    if (!ranks.is_root()) dispatch(program, argc, argv);
  });
  if (ranks.any(!ranks.allows_threads()) && ranks.is_root()) {
    warn("MPI did not grant MPI_THREAD_FUNNELED, so each rank uses one thread");
  }
  return chosen();
}

ExitStatus status_of_job(int argc, const char* const* argv) {
  const mpi::Ranks ranks(MPI_COMM_WORLD);
  try {
    return run_on(ranks, argc, argv);
  } catch (const mpi::AgreedError& error) {
    if (ranks.is_root()) report(error.what());
  } catch (const std::exception& error) {
    // The others know nothing of this, and would wait for ever.
    report(error.what());
    MPI_Abort(MPI_COMM_WORLD, static_cast<int>(ExitStatus::bad_input));
  }
  return ExitStatus::bad_input;
}

}  // namespace
}  // namespace lanelife::cli

int main(int argc, char** argv) {
  lanelife::cli::start_program(argc, argv);
  int thread_support = 0;  // mpi::Ranks asks again.
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
  const lanelife::cli::ExitStatus status = lanelife::cli::status_of_job(argc, argv);
  MPI_Barrier(MPI_COMM_WORLD);  // The first rank to exit with an error gets the others killed.
  MPI_Finalize();
  return static_cast<int>(status);
}
