#include "tools/compare/workspace.hpp"

#include <csignal>
#include <cstring>

namespace lanelife::compare {
namespace {

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

Workspace::Workspace() {
  std::signal(SIGINT, [](int) { interrupted = 1; });
}

process::Outcome Workspace::run(const Words& words, const process::RunOptions& options) const {
  process::Outcome outcome = temporary_.run(words, options);
  if (interrupted != 0) throw Interrupted{};
  return outcome;
}

std::string describe_failure(const process::Outcome& outcome) {
  const std::string ending = outcome.status > 128 ? strsignal(outcome.status - 128)
                                                  : "status " + std::to_string(outcome.status);
  const std::string message = last_line(outcome.err);
  return message.empty() ? ending : ending + " (" + message + ")";
}

std::string last_line(std::string text) {
  text.erase(text.find_last_not_of(" \r\n") + 1);
  return text.substr(text.rfind('\n') + 1);
}

}  // namespace lanelife::compare
