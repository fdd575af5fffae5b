// Every rank runs these. Only the root prints, and what they throw has been agreed.
#pragma once

#include "mpi/ranks.hpp"
#include "tools/common/command.hpp"

namespace lanelife::cli {

Command mpi_run_command(const mpi::Ranks& ranks);
Command mpi_batch_command(const mpi::Ranks& ranks);

}  // namespace lanelife::cli
