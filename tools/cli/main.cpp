#include "tools/cli/commands.hpp"
#include "tools/common/census_command.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"

namespace cli = lanelife::cli;

int main(int argc, char** argv) {
  cli::start_program(argc, argv);
  const cli::Processes alone;
  const cli::Command program{
      .name = "lanelife",
      .summary = "An exact Game of Life engine at the speed limit of the CPU.",
      .commands = {cli::run_command(), cli::settle_command(), cli::identify_command(),
                   cli::census_command(alone), cli::batch_command(), cli::show_command(),
                   cli::convert_command(), cli::kernels_command(), cli::check_command()},
  };
  return cli::execute(program, argc, argv);
}
