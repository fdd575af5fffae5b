#include "tools/common/isolation.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <list>

#include <fmt/format.h>

#include "system/error.hpp"
#include "system/files.hpp"
#include "system/machine.hpp"
#include "tools/common/host.hpp"

namespace lanelife::cli {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr std::size_t most_output_bytes = 8192;
/// An exit status that a kernel calling exit() is unlikely to use.
constexpr int work_returned = 86;

/// By signal.
constexpr std::pair<int, const char*> crashes[] = {
    {SIGSEGV,
     "SIGSEGV: it touched a guard page, wrote to a read-only input or made another bad access"},
    {SIGBUS, "SIGBUS: it touched a guard page, as macOS reports it, or made another bad access"},
    {SIGTRAP, "SIGTRAP: it trapped"},
    {SIGILL, "SIGILL: it trapped, or used an instruction that this CPU lacks"},
    {SIGFPE, "SIGFPE"},
    {SIGABRT, "SIGABRT"},
};

struct Pipe {
  system::Descriptor read_end;
  system::Descriptor write_end;

  Pipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) system::throw_io_error("cannot open a pipe");
    read_end.reset(ends[0]);
    write_end.reset(ends[1]);
    if (fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0) system::throw_io_error("cannot set up a pipe");
  }

  /// Appends what is ready, and closes the pipe at its end. Says whether there was anything.
  bool drain(std::string& text) {
    if (!read_end.valid()) return false;
    std::array<char, 65536> bytes;
    const ssize_t count = read(read_end.get(), bytes.data(), bytes.size());
    if (count > 0) text.append(bytes.data(), count);
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) read_end.reset();
    return count > 0;
  }
};

/// It is noexcept because the stack above it is a copy of the parent's, which must not be unwound.
[[noreturn]] void run_as_child(const verify::IsolatedWork& work, int messages,
                               int output) noexcept {
  end_with_parent();
  // Shrinking a failing case can crash hundreds of times, so turn off core dumps and handlers.
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  for (const auto& crash : crashes) std::signal(crash.first, SIG_DFL);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  std::setvbuf(stdout, nullptr, _IONBF, 0);

  try {
    work([messages](std::string_view bytes) {
      while (!bytes.empty()) {
        const ssize_t written = write(messages, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) _exit(EXIT_FAILURE);
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
      }
    });
  } catch (...) {
    std::terminate();  // This prints the exception.
  }
  _exit(work_returned);
}

std::string describe_ending(int status) {
  if (WIFEXITED(status)) {
    if (WEXITSTATUS(status) == work_returned) return "";
    return fmt::format("ended its process with status {}", WEXITSTATUS(status));
  }
  for (const auto& [signal, description] : crashes) {
    if (signal == WTERMSIG(status)) return fmt::format("crashed with {}", description);
  }
  return fmt::format("was ended by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

/// Tells a child that hangs from one that a busy machine keeps waiting. Since it last sent
/// anything, a hung one has either computed for the whole timeout, or not run at all for that long.
class Silence {
 public:
  void add(Clock::duration waited, pid_t child) {
    const auto used = processor_time_of(child);
    const Clock::duration computed = used && used_ ? Clock::duration(*used - *used_) : waited;
    used_ = used;
    total_ += waited;
    // Threads compute side by side, so their sum may pass the time itself.
    computing_ = std::min(computing_ + computed, total_);
    idle_ = computed > Clock::duration{} ? Clock::duration{} : idle_ + waited;
  }

  /// The last term ends a loop that mostly sleeps.
  [[nodiscard]] bool is_a_hang(milliseconds timeout) const {
    return computing_ > timeout || idle_ > timeout || total_ > 20 * timeout;
  }

 private:
  std::optional<std::chrono::nanoseconds> used_;
  Clock::duration total_{};
  Clock::duration computing_{};
  Clock::duration idle_{};
};

/// A child process, and the pipes from which its transcript is filled.
class Child {
 public:
  Child(const verify::IsolatedWork& work, milliseconds timeout, verify::Transcript& transcript)
      : timeout_(timeout), transcript_(transcript), id_(fork()) {
    if (id_ < 0) system::throw_io_error("cannot start a process");
    if (id_ == 0) run_as_child(work, messages_.write_end.get(), output_.write_end.get());
    messages_.write_end.reset();
    output_.write_end.reset();
  }

  /// Polls the message pipe only for its closing. Waking for each message would take longer than
  /// the case that sent it.
  void watch(std::vector<pollfd>& pipes) const {
    pipes.push_back({messages_.read_end.get(), POLLHUP, 0});
    pipes.push_back({output_.read_end.get(), POLLIN, 0});
  }

  /// Reads what arrived during a wait of this length. Says whether the child has ended.
  bool read_pipes(Clock::duration waited) {
    if (output_.drain(transcript_.output)) {
      transcript_.output.resize(std::min(transcript_.output.size(), most_output_bytes));
    }
    silence_.add(waited, id_);
    if (messages_.drain(transcript_.sent)) silence_ = {};
    transcript_.timed_out = silence_.is_a_hang(timeout_);
    const bool is_open = messages_.read_end.valid() || output_.read_end.valid();
    if (is_open && !transcript_.timed_out) return false;

    if (transcript_.timed_out) kill(id_, SIGKILL);
    int status = 0;
    while (waitpid(id_, &status, 0) < 0) {
      if (errno != EINTR) system::throw_io_error("cannot wait for a process");
    }
    transcript_.time = Clock::now() - start_;
    transcript_.ending = transcript_.timed_out
                             ? fmt::format("did not return within {:g} s",
                                           std::chrono::duration<double>(timeout_).count())
                             : describe_ending(status);
    return true;
  }

 private:
  Pipe messages_;
  Pipe output_;
  milliseconds timeout_;
  verify::Transcript& transcript_;
  Clock::time_point start_ = Clock::now();
  Silence silence_;
  pid_t id_;
};

/// Returns how long it waited, up to a cap, so that time spent suspended by Ctrl-Z does not count
/// toward a timeout.
Clock::duration wait_briefly(const std::list<Child>& children) {
  std::vector<pollfd> pipes;
  for (const Child& child : children) child.watch(pipes);
  const Clock::time_point start = Clock::now();
  poll(pipes.data(), static_cast<nfds_t>(pipes.size()), 5);
  return std::min<Clock::duration>(Clock::now() - start, milliseconds(40));
}

}  // namespace

std::vector<verify::Transcript> run_isolated(std::span<const verify::IsolatedWork> all_work,
                                             milliseconds timeout) {
  std::signal(SIGCHLD, SIG_DFL);  // waitpid gives no status while SIGCHLD is ignored.
  std::fflush(nullptr);
  const int cores = system::usable_cores();
  std::vector<verify::Transcript> transcripts(all_work.size());
  std::list<Child> children;
  for (std::size_t next = 0; next < all_work.size() || !children.empty();) {
    for (; next < all_work.size() && std::ssize(children) < cores; ++next) {
      children.emplace_back(all_work[next], timeout, transcripts[next]);
    }
    const Clock::duration waited = wait_briefly(children);
    children.remove_if([&](Child& child) { return child.read_pipes(waited); });
  }
  return transcripts;
}

}  // namespace lanelife::cli
