#include <csignal>

#include "tools/cli/commands.hpp"
#include "tools/common/program.hpp"

namespace cli = lanelife::cli;

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // Passing `ulimit -f` is then a failed write like any other.
  const cli::Program program{
      .name = "lanelife",
      .summary = "An exact Game of Life engine at the speed limit of the CPU.",
      .commands = {cli::run_command(), cli::settle_command(), cli::batch_command(),
                   cli::show_command(), cli::convert_command(), cli::kernels_command(),
                   cli::check_command()},
  };
  return cli::execute(program, argc, argv);
}
