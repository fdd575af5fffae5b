#include "tools/common/terminal.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "system/error.hpp"
#include "system/windows/api.hpp"
#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way.
DWORD original_output_modes = 0;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

HANDLE screen_handle() { return GetStdHandle(STD_OUTPUT_HANDLE); }

void give_back() {
  print_if_possible(Terminal::give_screen_back);
  SetConsoleMode(screen_handle(), original_output_modes);
}

BOOL WINAPI give_back_and_exit(DWORD /*event*/) {
  give_back();
  exit_interrupted();
}

}  // namespace

struct Terminal::State {
  /// Not standard input, which may have been the pattern.
  system::Handle keys = system::open_handle(L"CONIN$", GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING);
};

Terminal::Terminal() : state_(std::make_unique<State>()) {
  if (!state_->keys || GetConsoleMode(screen_handle(), &original_output_modes) == 0 ||
      SetConsoleMode(screen_handle(), original_output_modes | ENABLE_VIRTUAL_TERMINAL_PROCESSING) ==
          0)
    system::throw_io_error("cannot set up the terminal", system::last_errno());
  SetConsoleCtrlHandler(give_back_and_exit, TRUE);
  print(take_screen);
}

Terminal::~Terminal() {
  FlushConsoleInputBuffer(state_->keys.get());  // Or keys meant for us would go to the shell.
  give_back();
  SetConsoleCtrlHandler(give_back_and_exit, FALSE);
}

Size Terminal::size() {
  CONSOLE_SCREEN_BUFFER_INFO buffer;
  if (GetConsoleScreenBufferInfo(screen_handle(), &buffer) == 0) return {80, 24};
  const SMALL_RECT window = buffer.srWindow;
  return {window.Right - window.Left + 1, window.Bottom - window.Top + 1};
}

bool Terminal::is_disturbed() { return false; }

void Terminal::write(std::string_view bytes) { print(bytes); }

std::optional<char> Terminal::wait_for_key(std::chrono::duration<double> longest) {
  constexpr double most_seconds = 0.1;
  const auto milliseconds = std::ceil(1000 * std::clamp(longest.count(), 0.0, most_seconds));
  if (WaitForSingleObject(state_->keys.get(), static_cast<DWORD>(milliseconds)) == WAIT_TIMEOUT)
    return std::nullopt;
  INPUT_RECORD input;
  DWORD count = 0;
  if (ReadConsoleInputW(state_->keys.get(), &input, 1, &count) == 0)
    system::throw_io_error("cannot read the terminal", system::last_errno());
  if (input.EventType != KEY_EVENT || input.Event.KeyEvent.bKeyDown == 0) return std::nullopt;

  // The arrows, from VK_LEFT on, are given as the letters that pan the same way.
  const KEY_EVENT_RECORD& key = input.Event.KeyEvent;
  if (VK_LEFT <= key.wVirtualKeyCode && key.wVirtualKeyCode <= VK_DOWN)
    return "hklj"[key.wVirtualKeyCode - VK_LEFT];
  const wchar_t letter = key.uChar.UnicodeChar;
  return letter != 0 && letter < 128 ? std::optional(static_cast<char>(letter)) : std::nullopt;
}

}  // namespace lanelife::cli
