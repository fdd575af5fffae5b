// Every rank runs these. Only the leader prints, and what they throw has been agreed.
#pragma once

#include "mpi/team.hpp"
#include "tools/common/command.hpp"

namespace lanelife::cli {

Command mpi_run_command(const mpi::Team& team);
Command mpi_batch_command(const mpi::Team& team);

}  // namespace lanelife::cli
