#include <functional>
#include <utility>

#include "tools/common/console.hpp"
#include "tools/common/interrupt.hpp"
#include "tools/common/program.hpp"
#include "tools/mpi/commands.hpp"

namespace lanelife::cli {
namespace {

ExitStatus run_on(const mpi::Ranks& ranks, int argc, const char* const* argv) {
  Program program{.name = "lanelife-mpi",
                  .summary = "lanelife on the ranks of an MPI job. Start it with mpirun or srun.",
                  .commands = {mpi_run_command(ranks), mpi_batch_command(ranks)}};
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
  lanelife::cli::survive_failed_writes();
  int thread_support = 0;  // mpi::Ranks asks again.
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
  const lanelife::cli::ExitStatus status = lanelife::cli::status_of_job(argc, argv);
  MPI_Barrier(MPI_COMM_WORLD);  // The first rank to exit with an error gets the others killed.
  MPI_Finalize();
  return static_cast<int>(status);
}
