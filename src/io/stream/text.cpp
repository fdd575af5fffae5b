#include "io/stream/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <cstddef>
#include <iterator>

namespace lanelife::io {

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

std::string_view trim(std::string_view text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view part = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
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

std::string_view first_character(std::string_view text) {
  text = text.substr(0, 4);
  auto end = text.begin();
  if (utf8::find_invalid(end, text.end()) == end) return text.substr(0, 1);
  utf8::unchecked::next(end);
  return {text.begin(), end};
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view bytes = first_character(text);
    text.remove_prefix(bytes.size());
    const char32_t character = bytes.size() == 1 ? static_cast<unsigned char>(bytes.front())
                                                 : utf8::unchecked::peek_next(bytes.begin());
    const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    const bool ends_line = character == U'\u2028' || character == U'\u2029';
    utf8::append(control || ends_line ? U' ' : character, std::back_inserter(result));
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
