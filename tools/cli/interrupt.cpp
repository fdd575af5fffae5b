#include "interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace lanelife::cli {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way.
std::atomic<bool> signalled = false;

void note_signal(int number) {
  signalled = true;
  std::signal(number, SIG_DFL);
}

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM}) {
    // A shell makes its background jobs ignore Ctrl-C, and that must last.
    if (std::signal(number, note_signal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

bool interrupted() { return signalled; }

}  // namespace lanelife::cli
