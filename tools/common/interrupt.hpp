// Ctrl-C and SIGTERM as a request to stop, for a command that has something to save or remove.
#pragma once

namespace lanelife::cli {

/// From here on either signal ends the program at once, with status 130.
void exit_on_interrupt();

/// From here on a signal, or a hang-up, only sets interrupted(). Another one, over a second later,
/// ends the program at once.
void catch_interrupts();

bool interrupted();

}  // namespace lanelife::cli
