// Results go to standard output, and everything else to standard error. Ctrl-C and SIGTERM can be
// a request to stop, for a command that has something to save or remove.
//
// Once interrupted() is set, nothing here waits more than a second for its reader. print() then
// ends the program with status 130, so save first.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace lanelife::cli {

/// Comes first in main(). The arguments are then UTF-8. A reader that has gone, or passing
/// `ulimit -f`, is a failed write like any other, and not a fatal signal.
void start_program(int& argc, char**& argv);

/// Writes a result. Throws if the write fails.
void print(std::string_view text);
/// The same, but if the reader has gone, as `head` does, it returns false.
bool print_while_read(std::string_view text);
/// Waits for a tenth of a second at most, and returns how much it wrote. Throws if the write fails.
std::size_t print_some(std::string_view text);
/// For when there is another error or an interrupt to report: it neither throws nor exits.
void print_if_possible(std::string_view text);

/// Writes a summary: as a result, or to standard error if `-o -` has taken standard output.
void print_beside(std::string_view summary, bool output_is_taken);

/// Writes the program's name and the message as one line, whatever the message quotes.
void report(std::string_view message);

void warn(std::string_view message);

/// Whether standard output is a terminal that can move its cursor.
bool output_is_screen();
bool standard_error_is_terminal();

/// The path or name by which the program was started.
std::string_view program_as_invoked();

/// "25%  2.50M of 10.0M boards  500k/s  0:15 left"
std::string progress_text(std::uint64_t done, std::uint64_t total, std::string_view unit,
                          double seconds);

/// One line on standard error that says how far a long job has come. It is silent unless that is a
/// terminal, and for a job that ends at once. It wipes itself when it is destroyed, so let that
/// happen before printing anything else.
class ProgressLine {
 public:
  /// `unit` is a plural, such as "boards". The clock starts here.
  ProgressLine(std::uint64_t total, std::string unit);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  [[nodiscard]] bool shown() const { return on_terminal_; }

  /// Cheap to call often: it draws at most five times a second.
  void update(std::uint64_t done);

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t total_;
  std::string unit_;
  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_at_ = start_;
  std::size_t columns_ = 0;  // The longest line so far, which the next must cover.
};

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
