#include "tools/common/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <fmt/core.h>

#include "system/error.hpp"
#include "tools/common/quoting.hpp"

namespace lanelife::cli {
namespace {

bool try_to_print(std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
         std::fflush(stdout) == 0;
}

[[noreturn]] void fail_to_print() {
  const int cause = errno;
  system::throw_io_error("cannot write to standard output", cause);
}

}  // namespace

void print(std::string_view text) {
  if (!try_to_print(text)) fail_to_print();
}

bool print_while_read(std::string_view text) {
  std::signal(SIGPIPE, SIG_IGN);
  if (try_to_print(text)) return true;
  if (errno != EPIPE) fail_to_print();
  return false;
}

void report(std::string_view message) {
  const std::string line =
      terminal_text(fmt::format("{}: {}", program_invocation_short_name, message)) + '\n';
  std::fputs(line.c_str(), stderr);
}

bool output_is_screen() {
  const char* kind = std::getenv("TERM");
  return ::isatty(STDOUT_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void warn(std::string_view message) { report("warning: " + std::string(message)); }

bool standard_error_is_terminal() { return ::isatty(STDERR_FILENO) != 0; }

std::string_view program_as_invoked() { return program_invocation_name; }

}  // namespace lanelife::cli
