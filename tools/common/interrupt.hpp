// Ctrl-C and SIGTERM as a request to stop, for a command that has something to save or remove.
#pragma once

#include <filesystem>
#include <optional>

namespace lanelife::cli {

/// From here on a reader that has gone, or passing `ulimit -f`, is a failed write like any other,
/// and not a fatal signal. Programs that we start are not affected.
void survive_failed_writes();

/// Whether `output` is a pipe or a device, whose reader can hold up a write for ever.
bool can_stall(const std::optional<std::filesystem::path>& output);

/// Ends the program at once, with status 130. It serves as a signal handler too.
[[noreturn]] void exit_interrupted(int number = 0);
/// From here on either signal does that.
void exit_on_interrupt();

/// From here on a signal, a hang-up or the limit of CPU time only sets interrupted(). Another
/// signal, over a second later, ends the program at once. So does a wait of some seconds after the
/// signal, if `output_can_stall`.
void catch_interrupts(bool output_can_stall = false);

bool interrupted();
/// As if a signal had been caught, unless one has.
void set_interrupted();

}  // namespace lanelife::cli
