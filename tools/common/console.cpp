#include "tools/common/console.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "system/error.hpp"
#include "system/files.hpp"
#include "tools/common/command.hpp"
#include "tools/common/quoting.hpp"
#include "tools/common/streams.hpp"

namespace lanelife::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Returns errno, which is EINTR if it gave up after an interrupt, or 0.
int write_all(Stream stream, std::string_view text) {
  constexpr std::chrono::seconds grace{1};
  for (Clock::time_point calm_at = Clock::now(); !text.empty();) {
    if (!interrupted()) calm_at = Clock::now();
    if (Clock::now() - calm_at > grace) return EINTR;
    if (const int cause = write_some(stream, text)) return cause;
  }
  return 0;
}

/// Writes to standard error, unless that would hold up the work.
void show_status(std::string_view text) { write_some(Stream::error, text); }

void require_printed(int cause) {
  if (cause == EINTR) exit_interrupted();
  if (cause != 0) system::throw_io_error("cannot write to standard output", cause);
}

/// "512", "2.50k" or "10.0M".
std::string rounded(double amount) {
  std::string_view prefixes = " kMGTPE";
  while (amount >= 999.5 && prefixes.size() > 1) {
    amount /= 1000;
    prefixes.remove_prefix(1);
  }
  if (prefixes.front() == ' ') return fmt::format("{:.3g}", amount);
  const int whole_digits = 1 + int{amount >= 9.995} + int{amount >= 99.95};
  return fmt::format("{:.{}f}{}", amount, 3 - whole_digits, prefixes.front());
}

std::string time_text(double seconds) {
  constexpr double day = 24 * 3600;
  if (seconds >= 2 * day) return rounded(seconds / day) + " days";
  const auto whole = static_cast<int>(std::ceil(seconds));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string& invoked_as() {
  static std::string name = "lanelife";
  return name;
}

std::string short_name() {
  std::filesystem::path name = system::path_from(invoked_as()).filename();
  return (name.extension() == ".exe" ? name.stem() : name).string();
}

}  // namespace

void start_program(int& argc, char**& argv) {
  prepare_streams_and_arguments(argc, argv);
  if (argc > 0) invoked_as() = argv[0];
}

void print(std::string_view text) { require_printed(write_all(Stream::output, text)); }

bool print_while_read(std::string_view text) {
  const int cause = write_all(Stream::output, text);
  if (cause != EPIPE) require_printed(cause);
  return cause == 0;
}

std::size_t print_some(std::string_view text) {
  std::string_view rest = text;
  require_printed(write_some(Stream::output, rest));
  return text.size() - rest.size();
}

void print_if_possible(std::string_view text) { write_all(Stream::output, text); }

void report(std::string_view message) {
  const std::string line = terminal_text(fmt::format("{}: {}", short_name(), message)) + '\n';
  write_all(Stream::error, line);
}

bool output_is_screen() {
  const char* kind = std::getenv("TERM");
  return is_terminal(Stream::output) && (kind == nullptr || std::string_view(kind) != "dumb");
}

void print_beside(std::string_view summary, bool output_is_taken) {
  if (!output_is_taken) return print(summary);
  write_all(Stream::error, summary);
}

void warn(std::string_view message) { report("warning: " + std::string(message)); }

bool standard_error_is_terminal() { return is_terminal(Stream::error); }

std::string_view program_as_invoked() { return invoked_as(); }

std::string progress_text(std::uint64_t done, std::uint64_t total, std::string_view unit,
                          double seconds) {
  const auto part = static_cast<double>(done);
  const auto whole = static_cast<double>(total);
  std::string text = fmt::format("{}%  {} of {} {}", std::floor(100 * part / std::max(whole, 1.0)),
                                 rounded(part), rounded(whole), unit);
  if (done == 0 || seconds <= 0) return text;
  const double rate = part / seconds;
  return fmt::format("{}  {}/s  {} left", text, rounded(rate), time_text((whole - part) / rate));
}

ProgressLine::ProgressLine(std::uint64_t total, std::string unit)
    : total_(total), unit_(std::move(unit)), on_terminal_(standard_error_is_terminal()) {}

ProgressLine::~ProgressLine() {
  if (columns_ > 0) show_status('\r' + std::string(columns_, ' ') + '\r');
}

void ProgressLine::update(std::uint64_t done) {
  if (!on_terminal_) return;
  const Clock::time_point now = Clock::now();
  if (now - drawn_at_ < std::chrono::milliseconds(200)) return;
  drawn_at_ = now;
  const std::chrono::duration<double> elapsed = now - start_;
  const std::string text = progress_text(done, total_, unit_, elapsed.count());
  columns_ = std::max(columns_, text.size());
  show_status(fmt::format("\r{:<{}}", text, columns_));
}

void exit_interrupted(int /*number*/) { std::_Exit(static_cast<int>(ExitStatus::interrupted)); }

bool can_stall(const std::optional<std::filesystem::path>& output) {
  std::error_code missing;
  return output && std::filesystem::is_other(*output, missing);
}

}  // namespace lanelife::cli
