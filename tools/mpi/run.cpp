#include <memory>

#include <fmt/core.h>

#include <lanelife/mpi.hpp>

#include "tools/common/console.hpp"
#include "tools/common/interrupt.hpp"
#include "tools/common/run_arguments.hpp"
#include "tools/common/run_summary.hpp"
#include "tools/mpi/commands.hpp"

namespace lanelife::cli {
namespace {

mpi::Universe start_universe(const mpi::Ranks& ranks, const InputArguments& input) {
  jobs::Source source;
  ranks.on_each([&] { source = source_of(input); });
  const mpi::Options options{.kernel = input.kernel,
                             .threads = input.threads,
                             .max_memory = input.max_memory,
                             .skip_idle = !input.no_skip};
  if (source.file) {
    return mpi::Universe::load(ranks.communicator(), *input_path(input), source.reading, options);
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

}  // namespace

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

}  // namespace lanelife::cli
