#include "tools/common/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <initializer_list>

#include "tools/common/command.hpp"

namespace lanelife::cli {
namespace {

constexpr double never = -1;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way.
std::atomic<double> first_signal_time = never;
static_assert(std::atomic<double>::is_always_lock_free);

void exit_now(int /*number*/) { std::_Exit(static_cast<int>(ExitStatus::interrupted)); }

void note_signal(int number) {
  timespec time{};
  ::clock_gettime(CLOCK_MONOTONIC, &time);
  const double now = static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
  // `timeout` sends its signal twice, and so does a bouncing key. That is one request.
  double first = never;
  if (!first_signal_time.compare_exchange_strong(first, now) && now - first > 1) exit_now(number);
}

void handle(std::initializer_list<int> numbers, void (*handler)(int)) {
  for (const int number : numbers) {
    // A shell makes its background jobs ignore Ctrl-C, and that must last.
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

}  // namespace

void exit_on_interrupt() { handle({SIGINT, SIGTERM}, exit_now); }

void catch_interrupts() { handle({SIGINT, SIGTERM, SIGHUP}, note_signal); }

bool interrupted() { return first_signal_time != never; }

}  // namespace lanelife::cli
