#include "tools/common/console.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <string>
#include <system_error>

#include <fmt/core.h>

#include <lanelife/error.hpp>

namespace lanelife::cli {
namespace {

bool try_to_print(std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
         std::fflush(stdout) == 0;
}

[[noreturn]] void fail_to_print() {
  const std::string cause = std::generic_category().message(errno);
  throw Error(ErrorCode::io, "cannot write to standard output: " + cause);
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
  std::string line = std::string(program_invocation_short_name) + ": ";
  for (const char letter : message) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_control = byte < 0x20 || byte == 0x7f;
    line += is_control ? fmt::format("\\x{:02x}", byte) : std::string(1, letter);
  }
  line += '\n';
  std::fputs(line.c_str(), stderr);
}

void warn(std::string_view message) { report("warning: " + std::string(message)); }

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.' ||
           letter == '/';
  };
  if (std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + "'";
}

}  // namespace lanelife::cli
