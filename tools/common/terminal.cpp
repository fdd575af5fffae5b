#include "tools/common/terminal.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace lanelife::cli {
namespace {

std::int64_t columns_in(std::string_view line) {
  return std::ranges::count_if(line, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

bool Terminal::needs_drawing() const { return is_disturbed() || size() != drawn_size_; }

void Terminal::draw(const std::vector<std::string>& lines, Size screen) {
  drawn_size_ = screen;
  // Writing over the old frame, and erasing only what is left of it, does not flicker.
  std::string bytes;
  std::int64_t row = 1;
  for (const std::string& line : lines) {
    bytes += fmt::format("\x1b[{};1H{}", row++, line);
    if (columns_in(line) < screen.width) bytes += "\x1b[K";
  }
  if (row <= screen.height) bytes += fmt::format("\x1b[{};1H\x1b[J", row);
  write(bytes);
}

}  // namespace lanelife::cli
