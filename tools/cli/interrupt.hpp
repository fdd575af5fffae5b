// Ctrl-C and SIGTERM as a request to stop, for a command that has something to save or remove.
#pragma once

namespace lanelife::cli {

/// From here on a first signal only sets interrupted(). A second ends the program as usual.
void catch_interrupts();

bool interrupted();

}  // namespace lanelife::cli
