#include "tools/common/terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <utility>

#include "system/error.hpp"
#include "system/files.hpp"
#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way.
termios original_modes;
std::atomic<bool> screen_taken = false;
std::atomic<bool> disturbed = false;  // By a suspension, since the screen was last taken.
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

[[noreturn]] void fail(const std::string& action, int cause = errno) {
  system::throw_io_error("cannot " + action + " the terminal", cause);
}

/// Safe in a handler. It gives up on what is left of a frame once the screen is the shell's again.
bool send(std::string_view bytes) {
  while (!bytes.empty() && screen_taken) {
    const auto count = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd room{STDOUT_FILENO, POLLOUT, 0};
      ::poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

/// A background job stops here, before it has read or changed any mode.
void wait_for_foreground() {
  while (::tcdrain(STDOUT_FILENO) != 0 && errno == EINTR) continue;
}

void take() {
  wait_for_foreground();
  termios modes = original_modes;
  modes.c_lflag &= ~tcflag_t{ICANON | ECHO};
  modes.c_iflag &= ~tcflag_t{IXON};  // After Ctrl-S, giving the screen back would block.
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  disturbed = false;
  if (!screen_taken.exchange(true)) send(Terminal::take_screen);
  if (::tcsetattr(STDOUT_FILENO, TCSANOW, &modes) != 0) fail("set up");
}

void give_back() {
  if (!screen_taken) return;
  ::tcsetattr(STDOUT_FILENO, TCSANOW, &original_modes);
  send(Terminal::give_screen_back);
  screen_taken = false;
}

void on_interrupt(int number) {
  // A terminal that nobody reads would never take the codes that give the screen back.
  std::signal(SIGALRM, exit_interrupted);
  ::alarm(1);
  give_back();
  exit_interrupted(number);
}

/// Does what the signal would have done. Only a suspension comes back from that.
void on_end_or_suspend(int number) {
  const int saved_errno = errno;
  give_back();
  struct sigaction usual {};
  struct sigaction ours {};
  usual.sa_handler = SIG_DFL;
  ::sigaction(number, &usual, &ours);
  ::raise(number);
  ::sigaction(number, &ours, nullptr);
  disturbed = true;
  errno = saved_errno;
}

}  // namespace

struct Terminal::State {
  void handle(int number, void (*handler)(int)) {
    struct sigaction action {};
    ::sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) return;
    earlier_handlers.emplace_back(number, action);
    action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_NODEFER;  // So that a handler can raise its own signal.
    ::sigaction(number, &action, nullptr);
  }

  system::Descriptor keys;  // Not standard input, which may have been the pattern.
  std::vector<std::pair<int, struct sigaction>> earlier_handlers;
};

Terminal::Terminal() : state_(std::make_unique<State>()) {
  // Standard output may be open for writing only. After `su`, it may be all that we have.
  if (const char* name = ::ttyname(STDOUT_FILENO)) {
    state_->keys.reset(::open(name, O_RDONLY | O_NOCTTY | O_CLOEXEC));
  }
  if (!state_->keys.valid()) state_->keys.reset(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  wait_for_foreground();
  if (!state_->keys.valid() || ::tcgetattr(STDOUT_FILENO, &original_modes) != 0) fail("set up");

  for (const int number : {SIGINT, SIGTERM}) state_->handle(number, on_interrupt);
  for (const int number : {SIGTSTP, SIGHUP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGFPE,
                           SIGTRAP, SIGSYS, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU}) {
    state_->handle(number, on_end_or_suspend);
  }
  state_->handle(SIGCONT, [](int /*number*/) { disturbed = true; });
}

Terminal::~Terminal() {
  if (screen_taken)
    ::tcflush(state_->keys.get(), TCIFLUSH);  // Or keys meant for us would go to the shell.
  give_back();
  for (const auto& [number, action] : state_->earlier_handlers)
    ::sigaction(number, &action, nullptr);
}

Size Terminal::size() {
  winsize window{};
  ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  return window.ws_col != 0 && window.ws_row != 0 ? Size{window.ws_col, window.ws_row}
                                                  : Size{80, 24};
}

bool Terminal::is_disturbed() { return disturbed; }

void Terminal::write(std::string_view bytes) {
  if (disturbed || !screen_taken) take();
  if (!send(bytes)) fail("write to");
}

std::optional<char> Terminal::wait_for_key(std::chrono::duration<double> longest) {
  // Waking this often notices a resize, with no signal to miss.
  constexpr double most_seconds = 0.1;
  const auto milliseconds = std::ceil(1000 * std::clamp(longest.count(), 0.0, most_seconds));
  pollfd input{state_->keys.get(), POLLIN, 0};
  if (::poll(&input, 1, static_cast<int>(milliseconds)) <= 0 || disturbed) return std::nullopt;
  char key = 0;
  const auto count = ::read(state_->keys.get(), &key, 1);
  if (count == 1) return key;
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return std::nullopt;
  fail("read", count == 0 ? EIO : errno);
}

}  // namespace lanelife::cli
