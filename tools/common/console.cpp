#include "tools/common/console.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <initializer_list>
#include <utility>

#include <fmt/core.h>

#include "system/error.hpp"
#include "tools/common/command.hpp"
#include "tools/common/quoting.hpp"

namespace lanelife::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Removes from `text` what the reader takes in a tenth of a second. Returns errno, or 0.
int write_some(int descriptor, std::string_view& text) {
  constexpr std::chrono::milliseconds longest_wait{100};
  [[maybe_unused]] static const bool prepared = (survive_failed_writes(), true);
  std::fflush(stdout);  // Whatever a library has printed comes first.
  const Clock::time_point deadline = Clock::now() + longest_wait;
  do {
    pollfd room{descriptor, POLLOUT, 0};
    if (text.empty() || ::poll(&room, 1, longest_wait.count()) <= 0) break;
    // A pipe with any room takes this much without blocking. Ending with a whole line means that a
    // reader on whom we give up sees no broken row.
    std::string_view part = text.substr(0, PIPE_BUF);
    if (const std::size_t end = part.rfind('\n'); part.size() < text.size() && end < part.size()) {
      part = part.substr(0, end + 1);
    }
    const auto count = ::write(descriptor, part.data(), part.size());
    if (count < 0) return errno == EINTR || errno == EAGAIN ? 0 : errno;
    text.remove_prefix(count);
  } while (Clock::now() < deadline);
  return 0;
}

/// Returns errno, which is EINTR if it gave up after an interrupt, or 0.
int write_all(int descriptor, std::string_view text) {
  constexpr std::chrono::seconds grace{1};
  for (Clock::time_point calm_at = Clock::now(); !text.empty();) {
    if (!interrupted()) calm_at = Clock::now();
    if (Clock::now() - calm_at > grace) return EINTR;
    if (const int cause = write_some(descriptor, text)) return cause;
  }
  return 0;
}

/// Writes to standard error, unless that would hold up the work.
void show_status(std::string_view text) { write_some(STDERR_FILENO, text); }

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

constexpr double never = -1;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way.
std::atomic<double> first_signal_time = never;
std::atomic<bool> exit_when_idle = false;
std::atomic<long> work_at_last_tick = 0;
std::atomic<int> idle_ticks = 0;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)
static_assert(std::atomic<double>::is_always_lock_free);

/// Grows with each millisecond of CPU time and each wait, so even a slow reader keeps it growing.
long work_so_far() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000 + usage.ru_nvcsw;
}

/// Comes every second after the first signal. That alone breaks a blocked write to the console.
void on_tick(int number) {
  constexpr long work_of_a_tick = 3;
  constexpr int most_idle_ticks = 3;
  const long work = work_so_far();
  const bool idle = work - work_at_last_tick.exchange(work) <= work_of_a_tick;
  idle_ticks = idle ? idle_ticks + 1 : 0;
  if (exit_when_idle && idle_ticks == most_idle_ticks) exit_interrupted(number);
  ::alarm(1);
}

void start_ticks() {
  struct sigaction action {};
  action.sa_handler = on_tick;  // Without SA_RESTART.
  ::sigaction(SIGALRM, &action, nullptr);
  ::alarm(1);
}

void note_signal(int number) {
  timespec time{};
  ::clock_gettime(CLOCK_MONOTONIC, &time);
  const double now = static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
  // `timeout` sends its signal twice, and so does a bouncing key. That is one request.
  double first = never;
  if (first_signal_time.compare_exchange_strong(first, now)) return start_ticks();
  if (now - first > 1) exit_interrupted(number);
}

void handle(std::initializer_list<int> numbers, void (*handler)(int)) {
  for (const int number : numbers) {
    // A shell makes its background jobs ignore Ctrl-C, and that must last.
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

}  // namespace

void print(std::string_view text) { require_printed(write_all(STDOUT_FILENO, text)); }

bool print_while_read(std::string_view text) {
  const int cause = write_all(STDOUT_FILENO, text);
  if (cause != EPIPE) require_printed(cause);
  return cause == 0;
}

std::size_t print_some(std::string_view text) {
  std::string_view rest = text;
  require_printed(write_some(STDOUT_FILENO, rest));
  return text.size() - rest.size();
}

void print_if_possible(std::string_view text) { write_all(STDOUT_FILENO, text); }

void report(std::string_view message) {
  const std::string line =
      terminal_text(fmt::format("{}: {}", program_invocation_short_name, message)) + '\n';
  write_all(STDERR_FILENO, line);
}

bool output_is_screen() {
  const char* kind = std::getenv("TERM");
  return ::isatty(STDOUT_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void print_beside(std::string_view summary, bool output_is_taken) {
  if (!output_is_taken) return print(summary);
  write_all(STDERR_FILENO, summary);
}

void warn(std::string_view message) { report("warning: " + std::string(message)); }

bool standard_error_is_terminal() { return ::isatty(STDERR_FILENO) != 0; }

std::string_view program_as_invoked() { return program_invocation_name; }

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

void survive_failed_writes() {
  handle({SIGPIPE, SIGXFSZ}, [](int /*number*/) {});
}

bool can_stall(const std::optional<std::filesystem::path>& output) {
  std::error_code missing;
  return output && std::filesystem::is_other(*output, missing);
}

void exit_on_interrupt() { handle({SIGINT, SIGTERM}, exit_interrupted); }

void catch_interrupts(bool output_can_stall) {
  exit_when_idle = output_can_stall;
  handle({SIGINT, SIGTERM, SIGHUP}, note_signal);
  handle({SIGXCPU}, [](int /*number*/) { set_interrupted(); });  // It repeats every second.
}

void set_interrupted() {
  if (!interrupted()) note_signal(SIGTERM);
}

bool interrupted() { return first_signal_time != never; }

}  // namespace lanelife::cli
