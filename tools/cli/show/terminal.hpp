// The terminal on standard output, as a full screen with keys that need no Enter.
#pragma once

#include <chrono>
#include <csignal>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <lanelife/geometry.hpp>

#include "system/files.hpp"

namespace lanelife::cli {

/// Puts the terminal back as it was when it is destroyed, when a signal ends the program, and for
/// as long as the program is suspended. Ctrl-C and SIGTERM exit with 130. One at a time.
class Terminal {
 public:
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
  void handle(int number, void (*handler)(int));

  system::Descriptor keys_;  // Not standard input, which may have been the pattern.
  std::vector<std::pair<int, struct sigaction>> earlier_handlers_;
  Size drawn_size_;
};

}  // namespace lanelife::cli
