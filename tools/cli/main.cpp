#include "commands.hpp"
#include "program.hpp"

namespace cli = lanelife::cli;

int main(int argc, char** argv) {
  const cli::Program program{
      .name = "lanelife",
      .summary = "An exact Game of Life engine at the speed limit of the CPU.",
      .commands = {cli::run_command(), cli::settle_command(), cli::batch_command(),
                   cli::convert_command(), cli::kernels_command(), cli::check_command()},
  };
  return cli::execute(program, argc, argv);
}
