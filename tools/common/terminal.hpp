// The terminal on standard output, as a full screen with keys that need no Enter.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/geometry.hpp>

namespace lanelife::cli {

/// Puts the terminal back as it was when it is destroyed, when a signal ends the program, and for
/// as long as the program is suspended. Ctrl-C and SIGTERM exit with 130. One at a time.
class Terminal {
 public:
  // The alternate screen, the cursor and wrapping at the right margin.
  static constexpr std::string_view take_screen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
  static constexpr std::string_view give_screen_back = "\x1b[?7h\x1b[?25h\x1b[?1049l";

  Terminal();
  ~Terminal();

  /// In characters.
  [[nodiscard]] static Size size();
  /// Whether a resize or a suspension has spoiled what was last drawn.
  [[nodiscard]] bool needs_drawing() const;
  /// Replaces the screen with lines of UTF-8 that were laid out for, and fit, this size().
  void draw(const std::vector<std::string>& lines, Size screen);

  /// May come back early with none. Throws once the terminal has gone.
  std::optional<char> wait_for_key(std::chrono::duration<double> longest);

 private:
  struct State;

  // Each family of systems has its own of these two, and of all above but draw() and
  // needs_drawing().
  [[nodiscard]] static bool is_disturbed();
  /// Takes the screen first, if need be.
  static void write(std::string_view bytes);

  std::unique_ptr<State> state_;
  Size drawn_size_;
};

}  // namespace lanelife::cli
