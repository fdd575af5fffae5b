// A thread that crashes or hangs is left suspended for good. That is weaker than a process: a
// kernel that calls exit() or overwrites the heap ends the checker, and what it prints is not
// captured.
#include "tools/common/isolation.hpp"

#include <atomic>
#include <csignal>
#include <mutex>

#include <fmt/core.h>

#include "system/error.hpp"
#include "system/windows/api.hpp"

namespace lanelife::cli {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way.
std::atomic<const char*> latest_crash = nullptr;

[[noreturn]] void stop_this_thread(const char* crash) {
  latest_crash = crash;
  for (;;) Sleep(INFINITE);
}

LONG WINAPI on_exception(EXCEPTION_POINTERS* exception) {
  switch (exception->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION:
      stop_this_thread(
          "an access violation: it touched a guard page, wrote to a read-only input or made "
          "another bad access");
    case EXCEPTION_ILLEGAL_INSTRUCTION:
      stop_this_thread("an illegal instruction: it trapped, or used one that this CPU lacks");
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
      stop_this_thread("a division by zero");
    case EXCEPTION_STACK_OVERFLOW:
      stop_this_thread("a stack overflow");
    default:
      return EXCEPTION_CONTINUE_SEARCH;
  }
}

struct WorkInThread {
  static DWORD WINAPI start(void* own) {
    auto& self = *static_cast<WorkInThread*>(own);
    self.work([&](std::string_view bytes) {
      const std::lock_guard lock(self.mutex);
      self.transcript.sent += bytes;
      self.heard_at = std::chrono::steady_clock::now();
    });
    return 0;
  }

  const verify::IsolatedWork& work;
  std::mutex mutex{};
  verify::Transcript transcript{};
  std::chrono::steady_clock::time_point heard_at = std::chrono::steady_clock::now();
};

verify::Transcript run_in_thread(const verify::IsolatedWork& work,
                                 std::chrono::milliseconds timeout) {
  constexpr std::size_t stack_bytes = 8 << 20;
  WorkInThread running{work};
  const auto start = running.heard_at;
  latest_crash = nullptr;
  std::signal(SIGABRT, [](int /*number*/) { stop_this_thread("abort()"); });
  const system::Handle thread(CreateThread(nullptr, stack_bytes, WorkInThread::start, &running,
                                           STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (!thread) system::throw_io_error("cannot start a thread", system::last_errno());

  verify::Transcript& transcript = running.transcript;
  while (WaitForSingleObject(thread.get(), 5) == WAIT_TIMEOUT) {
    const std::lock_guard lock(running.mutex);
    const char* const crash = latest_crash;
    if (crash == nullptr && std::chrono::steady_clock::now() - running.heard_at <= timeout)
      continue;
    SuspendThread(thread.get());
    CONTEXT registers{};
    registers.ContextFlags = CONTEXT_CONTROL;
    GetThreadContext(thread.get(), &registers);  // This waits until it has really stopped.
    transcript.timed_out = crash == nullptr;
    transcript.ending = crash != nullptr
                            ? fmt::format("crashed with {}", crash)
                            : fmt::format("did not return within {:g} s",
                                          std::chrono::duration<double>(timeout).count());
    break;
  }
  transcript.time = std::chrono::steady_clock::now() - start;
  return std::move(transcript);
}

}  // namespace

std::vector<verify::Transcript> run_isolated(std::span<const verify::IsolatedWork> all_work,
                                             std::chrono::milliseconds timeout) {
  const std::unique_ptr<void, decltype(&RemoveVectoredExceptionHandler)> handler(
      AddVectoredExceptionHandler(1, on_exception), RemoveVectoredExceptionHandler);
  std::vector<verify::Transcript> transcripts;
  for (const verify::IsolatedWork& work : all_work)
    transcripts.push_back(run_in_thread(work, timeout));
  std::signal(SIGABRT, SIG_DFL);
  return transcripts;
}

}  // namespace lanelife::cli
