#include "tools/common/console.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <fmt/core.h>

#include "system/error.hpp"
#include "tools/common/command.hpp"
#include "tools/common/interrupt.hpp"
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

void require_printed(int cause) {
  if (cause == EINTR) std::_Exit(static_cast<int>(ExitStatus::interrupted));
  if (cause != 0) system::throw_io_error("cannot write to standard output", cause);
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

void show_status(std::string_view text) { write_some(STDERR_FILENO, text); }

void report(std::string_view message) {
  const std::string line =
      terminal_text(fmt::format("{}: {}", program_invocation_short_name, message)) + '\n';
  write_all(STDERR_FILENO, line);
}

bool output_is_screen() {
  const char* kind = std::getenv("TERM");
  return ::isatty(STDOUT_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void warn(std::string_view message) { report("warning: " + std::string(message)); }

bool standard_error_is_terminal() { return ::isatty(STDERR_FILENO) != 0; }

std::string_view program_as_invoked() { return program_invocation_name; }

}  // namespace lanelife::cli
