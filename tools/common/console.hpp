// Results go to standard output, and everything else to standard error.
//
// Once interrupted() is set, nothing here waits more than a second for its reader. print() then
// ends the program with status 130, so save first.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace lanelife::cli {

/// Writes a result. Throws if the write fails.
void print(std::string_view text);
/// The same, but if the reader has gone, as `head` does, it returns false.
bool print_while_read(std::string_view text);
/// Waits for a tenth of a second at most, and returns how much it wrote. Throws if the write fails.
std::size_t print_some(std::string_view text);
/// For when there is another error or an interrupt to report: it neither throws nor exits.
void print_if_possible(std::string_view text);

/// Writes to standard error, unless that would hold up the work.
void show_status(std::string_view text);

/// Writes the program's name and the message as one line, whatever the message quotes.
void report(std::string_view message);

void warn(std::string_view message);

/// Whether standard output is a terminal that can move its cursor.
bool output_is_screen();
bool standard_error_is_terminal();

/// The path or name by which the program was started.
std::string_view program_as_invoked();

}  // namespace lanelife::cli
