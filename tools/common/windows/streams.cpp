#include "tools/common/streams.hpp"

#include <fcntl.h>
#include <io.h>

#include <atomic>
#include <cstdio>
#include <vector>

#include "system/windows/api.hpp"
#include "tools/common/console.hpp"

// It needs <windows.h> first.
#include <shellapi.h>

namespace lanelife::cli {
namespace {

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way.
std::atomic<ULONGLONG> first_interrupt_time = 0;  // In milliseconds.
std::atomic<bool> is_catching = false;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// Windows calls it on a thread of its own.
BOOL WINAPI on_control_event(DWORD event) {
  if (!is_catching || (interrupted() && GetTickCount64() - first_interrupt_time > 1000))
    exit_interrupted();
  set_interrupted();
  // When the window closes, the process ends as soon as this returns. Waiting gives a save a few
  // seconds.
  if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
  return TRUE;
}

void handle_interrupts(bool catching) {
  [[maybe_unused]] static const BOOL is_set = SetConsoleCtrlHandler(on_control_event, TRUE);
  is_catching = catching;
}

}  // namespace

void prepare_streams_and_arguments(int& argc, char**& argv) {
  _setmode(0, _O_BINARY);
  // main() gets them in the local code page, which lacks most letters.
  static std::vector<std::string> words;
  static std::vector<char*> pointers;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &argc);
  for (int i = 0; i < argc; ++i) {
    std::string& word = words.emplace_back(3 * std::wcslen(wide[i]) + 1, ' ');
    word.resize(WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, word.data(),
                                    static_cast<int>(word.size()), nullptr, nullptr) -
                1);
  }
  LocalFree(wide);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  argv = pointers.data();
}

int write_some(Stream stream, std::string_view& text) {
  if (text.empty()) return 0;
  std::fflush(stdout);  // Whatever a library has printed comes first.
  DWORD count = 0;
  if (!is_terminal(stream)) {
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(text.size(), 1 << 16));
    if (WriteFile(handle_of(stream), text.data(), wanted, &count, nullptr) == 0)
      return system::last_errno();
    text.remove_prefix(count);
    return 0;
  }
  // A console takes UTF-16, whatever its code page.
  std::wstring wide(text.size(), L' ');
  const auto length = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), length, wide.data(), length));
  if (WriteConsoleW(handle_of(stream), wide.data(), static_cast<DWORD>(wide.size()), &count,
                    nullptr) == 0)
    return system::last_errno();
  text = {};
  return 0;
}

bool is_terminal(Stream stream) {
  DWORD modes = 0;
  return GetConsoleMode(handle_of(stream), &modes) != 0;
}

void exit_on_interrupt() { handle_interrupts(false); }

void catch_interrupts(bool /*output_can_stall*/) { handle_interrupts(true); }

void set_interrupted() {
  ULONGLONG never = 0;
  first_interrupt_time.compare_exchange_strong(never, GetTickCount64());
}

bool interrupted() { return first_interrupt_time != 0; }

}  // namespace lanelife::cli
