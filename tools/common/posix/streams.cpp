#include "tools/common/streams.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <initializer_list>

#include "tools/common/console.hpp"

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

// A handler, unlike SIG_IGN, is not passed on to programs that we start.
void prepare_streams_and_arguments(int& /*argc*/, char**& /*argv*/) {
  handle({SIGPIPE, SIGXFSZ}, [](int /*number*/) {});
}

int write_some(Stream stream, std::string_view& text) {
  const auto descriptor = static_cast<int>(stream);
  constexpr std::chrono::milliseconds longest_wait{100};
  std::fflush(stdout);  // Whatever a library has printed comes first.
  const auto deadline = std::chrono::steady_clock::now() + longest_wait;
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
  } while (std::chrono::steady_clock::now() < deadline);
  return 0;
}

bool is_terminal(Stream stream) { return ::isatty(static_cast<int>(stream)) != 0; }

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
