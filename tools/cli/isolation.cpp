#include "isolation.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

#include <fmt/core.h>

#include "system/files.hpp"

namespace lanelife::cli {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr std::size_t max_output = 8192;
constexpr int job_returned = 86;  // An exit status that a kernel calling exit() is unlikely to use.

struct Crash {
  int signal;
  const char* description;
};

constexpr std::array<Crash, 5> crashes{{
    {SIGSEGV,
     "SIGSEGV: it touched a guard page, wrote to a read-only input or made another bad access"},
    {SIGBUS, "SIGBUS"},
    {SIGILL, "SIGILL: it trapped, or used an instruction that this CPU lacks"},
    {SIGFPE, "SIGFPE"},
    {SIGABRT, "SIGABRT"},
}};

[[noreturn]] void fail(const char* what) {
  throw std::system_error(errno, std::generic_category(), what);
}

struct Pipe {
  system::Descriptor read_end;
  system::Descriptor write_end;

  Pipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) fail("cannot open a pipe");
    read_end.reset(ends[0]);
    write_end.reset(ends[1]);
  }
};

/// Nothing may unwind from here into the parent's code.
[[noreturn]] void be_child(const verify::Job& job, int messages, int output) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Shrinking crashes hundreds of times, so a crash leaves no core and starts no handler.
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  for (const Crash& crash : crashes) std::signal(crash.signal, SIG_DFL);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  std::setvbuf(stdout, nullptr, _IONBF, 0);

  try {
    job([messages](std::string_view bytes) {
      while (!bytes.empty()) {
        const ssize_t written = write(messages, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) _exit(EXIT_FAILURE);
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
      }
    });
  } catch (...) {
    std::terminate();  // Which prints what was thrown.
  }
  _exit(job_returned);
}

/// Appends what is ready, and stops watching a pipe at its end. Says whether there was anything.
bool drain(pollfd& pipe, std::string& text) {
  if (pipe.revents == 0) return false;
  std::array<char, 4096> bytes{};
  const ssize_t count = read(pipe.fd, bytes.data(), bytes.size());
  if (count > 0) text.append(bytes.data(), count);
  if (count == 0 || (count < 0 && errno != EINTR)) pipe.fd = -1;
  return count > 0;
}

/// Reads until the child ends or runs out of time. The time is counted in short waits, so that
/// stopping the command for a while does not use it up.
verify::Transcript listen(int messages, int output, milliseconds patience) {
  constexpr milliseconds slice{20};
  verify::Transcript transcript;
  std::array<pollfd, 2> pipes{{{messages, POLLIN, 0}, {output, POLLIN, 0}}};
  Clock::duration silence{};
  while ((pipes[0].fd >= 0 || pipes[1].fd >= 0) && !transcript.timed_out) {
    const Clock::time_point start = Clock::now();
    if (poll(pipes.data(), pipes.size(), slice.count()) < 0)
      pipes[0].revents = pipes[1].revents = 0;
    if (drain(pipes[1], transcript.output)) {
      transcript.output.resize(std::min(transcript.output.size(), max_output));
    }
    silence += std::min<Clock::duration>(Clock::now() - start, 2 * slice);
    if (drain(pipes[0], transcript.sent)) silence = {};
    transcript.timed_out = silence > patience;
  }
  return transcript;
}

std::string describe_ending(int status) {
  if (WIFEXITED(status)) {
    if (WEXITSTATUS(status) == job_returned) return "";
    return fmt::format("ended its process with status {}", WEXITSTATUS(status));
  }
  const auto* crash = std::ranges::find(crashes, WTERMSIG(status), &Crash::signal);
  if (crash != crashes.end()) return fmt::format("crashed with {}", crash->description);
  return fmt::format("was ended by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

}  // namespace

verify::Transcript run_in_child(const verify::Job& job, milliseconds patience) {
  Pipe messages;
  Pipe output;
  std::signal(SIGCHLD, SIG_DFL);  // If it came to us ignored, there would be no status to wait for.
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) fail("cannot start a process");
  if (child == 0) be_child(job, messages.write_end.get(), output.write_end.get());
  messages.write_end.reset();
  output.write_end.reset();

  verify::Transcript transcript = listen(messages.read_end.get(), output.read_end.get(), patience);
  if (transcript.timed_out) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) fail("cannot wait for a process");
  }
  transcript.ending = transcript.timed_out
                          ? fmt::format("did not return within {:g} s",
                                        std::chrono::duration<double>(patience).count())
                          : describe_ending(status);
  return transcript;
}

}  // namespace lanelife::cli
