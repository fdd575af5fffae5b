#include "tools/common/interrupt.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <initializer_list>

#include "tools/common/command.hpp"

namespace lanelife::cli {
namespace {

constexpr double never = -1;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way.
std::atomic<double> first_signal_time = never;
std::atomic<bool> exit_when_idle = false;
std::atomic<long> work_at_last_tick = 0;
std::atomic<int> idle_ticks = 0;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)
static_assert(std::atomic<double>::is_always_lock_free);

void do_nothing(int /*number*/) {}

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

void exit_interrupted(int /*number*/) { std::_Exit(static_cast<int>(ExitStatus::interrupted)); }

void survive_failed_writes() { handle({SIGPIPE, SIGXFSZ}, do_nothing); }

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
