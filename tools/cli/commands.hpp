// The commands of `lanelife`, each in the file of its name. What `lanelife-mpi` has too is in
// tools/common: all of `census`, and most of `batch`.
#pragma once

#include "tools/common/command.hpp"

namespace lanelife::cli {

Command run_command();
Command settle_command();
Command identify_command();
Command show_command();
Command convert_command();
Command batch_command();
Command kernels_command();
Command check_command();

}  // namespace lanelife::cli
