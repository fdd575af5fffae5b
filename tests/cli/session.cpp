#include "session.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <system_error>

namespace lanelife::test {
namespace {

template <class Result>
Result checked(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

}  // namespace

Session::Session(const std::filesystem::path& folder, const std::string& line, Through through) {
  if (through == Through::terminal) {
    ours_ = checked(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    checked(::unlockpt(ours_));
    theirs_ = checked(::open(::ptsname(ours_), O_RDWR | O_NOCTTY | O_CLOEXEC));
    checked(::tcgetattr(theirs_, &original_));
    resize({80, 24});
  } else {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_CLOEXEC));
    ours_ = ends[0];
    theirs_ = ends[1];
  }

  const std::string script =
      "unset LANELIFE_KERNEL; export TERM=xterm; exec '" LANELIFE_PROGRAM "' </dev/null " + line;
  process_ = checked(::fork());
  if (process_ != 0) return;
  // A group with no parent outside it could not be suspended, and ours may be one.
  ::setpgid(0, 0);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  const rlimit no_core{};
  ::setrlimit(RLIMIT_CORE, &no_core);
  ::dup2(theirs_, STDOUT_FILENO);
  ::dup2(theirs_, STDERR_FILENO);
  if (::chdir(folder.c_str()) == 0) ::execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
  ::_exit(127);
}

Session::~Session() {
  if (process_ > 0) {
    ::kill(process_, SIGKILL);
    ::waitpid(process_, nullptr, 0);
  }
  stop_reading();
  ::close(theirs_);
}

bool Session::read_more(int milliseconds) {
  pollfd ready{ours_, POLLIN, 0};
  if (::poll(&ready, 1, milliseconds) <= 0) return false;
  std::array<char, 4096> bytes{};
  output_.append(bytes.data(), checked(::read(ours_, bytes.data(), bytes.size())));
  return true;
}

void Session::wait_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("waited in vain, after: " + output_.substr(0, 4000));
    }
    read_more(2);
  }
}

std::string Session::wait_for(const std::string& text) {
  wait_until([&] { return output_.find(text) != std::string::npos; });
  std::string seen = output_.substr(0, output_.find(text) + text.size());
  output_.erase(0, seen.size());
  return seen;
}

int Session::wait_for_status() {
  int status = 0;
  rusage usage{};
  wait_until([&] { return checked(::wait4(process_, &status, WNOHANG | WUNTRACED, &usage)) != 0; });
  peak_memory_ = usage.ru_maxrss * 1024;
  if (!WIFSTOPPED(status)) process_ = 0;
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  return 128 + (WIFSTOPPED(status) ? WSTOPSIG(status) : WTERMSIG(status));
}

int Session::wait() {
  const int status = wait_for_status();
  if (ours_ >= 0) {
    // A terminal passes bytes on with a delay, so a mark shows where the program's end.
    const std::string mark = "<end>";
    while (read_more(0)) continue;
    checked(::write(theirs_, mark.data(), mark.size()));
    output_ = wait_for(mark);
    output_.resize(output_.size() - mark.size());
  }
  return status;
}

void Session::type(const std::string& keys) const {
  checked(::write(ours_, keys.data(), keys.size()));
}

void Session::signal(int number) const {
  if (process_ <= 0) throw std::logic_error("the program has ended");
  checked(::kill(process_, number));
}

bool Session::catches(int number) const {
  std::ifstream status("/proc/" + std::to_string(process_) + "/status");
  for (std::string word; status >> word && word != "SigCgt:";) continue;
  std::uint64_t caught = 0;
  status >> std::hex >> caught;
  return (caught >> (number - 1) & 1) != 0;
}

void Session::resize(Size screen) const {
  const winsize window{static_cast<unsigned short>(screen.height),
                       static_cast<unsigned short>(screen.width), 0, 0};
  checked(::ioctl(ours_, TIOCSWINSZ, &window));
}

void Session::suspend_output() const { checked(::tcflow(theirs_, TCOOFF)); }

void Session::stop_reading() {
  if (ours_ >= 0) ::close(ours_);
  ours_ = -1;
}

bool Session::modes_are_original() const {
  termios now{};
  checked(::tcgetattr(theirs_, &now));
  return now.c_lflag == original_.c_lflag && now.c_iflag == original_.c_iflag;
}

}  // namespace lanelife::test
