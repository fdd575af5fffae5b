// Results go to standard output, and everything else to standard error.
#pragma once

#include <string>
#include <string_view>

namespace lanelife::cli {

/// Writes a result and flushes it. Throws if the write fails.
void print(std::string_view text);
/// The same, but if the reader has gone, as `head` does, it returns false.
bool print_while_read(std::string_view text);

/// Writes the program's name and the message as one line, whatever the message quotes.
void report(std::string_view message);

void warn(std::string_view message);

/// Whether standard output is a terminal that can move its cursor.
bool output_is_screen();
bool standard_error_is_terminal();

/// The path or name by which the program was started.
std::string_view program_as_invoked();

}  // namespace lanelife::cli
