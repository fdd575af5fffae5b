#include "io/stream/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

namespace lanelife::io {
namespace {

/// The least character that UTF-8 spells with 2, 3 and 4 bytes.
constexpr std::array<char32_t, 3> utf8_thresholds = {0x80, 0x800, 0x10000};

/// Removes one UTF-8 character from `text`, or else one byte as Latin-1.
char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length >= 2 && length <= 4 && length <= text.size()) {
    char32_t character = lead & (0x7FU >> length);
    bool valid = true;
    for (const char next : text.substr(1, length - 1)) {
      valid = valid && (next & 0xC0) == 0x80;
      character = character << 6 | (next & 0x3F);
    }
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (valid && !surrogate && character >= utf8_thresholds[length - 2] && character <= 0x10FFFF) {
      text.remove_prefix(length);
      return character;
    }
  }
  text.remove_prefix(1);
  return lead;
}

}  // namespace

bool equal_in_any_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

bool starts_in_any_case(std::string_view text, std::string_view prefix) {
  return equal_in_any_case(text.substr(0, prefix.size()), prefix);
}

std::string_view trim_start(std::string_view text) {
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : no_break_space.size());
  }
  return text;
}

std::string_view first_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, is_blank)};
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, is_line_break));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

void append_utf8(std::string& text, char32_t character) {
  auto followers = std::ranges::upper_bound(utf8_thresholds, character) - utf8_thresholds.begin();
  constexpr std::array<unsigned, 4> lead_bits = {0x00, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(lead_bits[followers] | character >> (6 * followers));
  while (followers-- > 0) text += static_cast<char>(0x80 | (character >> (6 * followers) & 0x3F));
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    const bool ends_line = character == U'\u2028' || character == U'\u2029';
    append_utf8(result, control || ends_line ? U' ' : character);
  }
  result.erase(result.find_last_not_of(' ') + 1);
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  return '"' + printable(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

std::string describe_byte(int byte) {
  if (byte < 0) return "the end of the file";
  if (byte < 0x20 || byte >= 0x7F) return "byte " + std::to_string(byte);
  return {'\'', static_cast<char>(byte), '\''};
}

}  // namespace lanelife::io
