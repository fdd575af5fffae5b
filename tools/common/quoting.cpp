#include "tools/common/quoting.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <utf8.h>

namespace lanelife::cli {
namespace {

/// Neither a C0 nor a C1 control code.
bool is_printable(char32_t character) {
  return character >= 0x20 && (character < 0x7F || character >= 0xA0);
}

bool is_printable_or_layout(char32_t character) {
  return is_printable(character) || character == '\n' || character == '\t';
}

std::string hex_escape(unsigned char byte) { return fmt::format("\\x{:02x}", byte); }

/// Shells disagree about where a hex escape ends, but an octal one has three digits in all of them.
std::string octal_escape(unsigned char byte) { return fmt::format("\\{:03o}", byte); }

/// Copies the characters that `keep` accepts. The bytes of the others, and those that are not
/// UTF-8, go through `escape`.
std::string escaped(std::string_view text, bool (*keep)(char32_t),
                    std::string (*escape)(unsigned char)) {
  std::string result;
  const char* next = text.data();
  const char* const end = next + text.size();
  while (next != end) {
    for (const char* const invalid = utf8::find_invalid(next, end); next != invalid;) {
      const char* const start = next;
      const bool kept = keep(utf8::unchecked::next(next));
      for (const char byte : std::string_view(start, next)) {
        result += kept ? std::string(1, byte) : escape(byte);
      }
    }
    if (next != end) result += escape(*next++);
  }
  return result;
}

}  // namespace

std::string shell_word(std::string_view text) {
  const auto needs_no_quotes = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
           c == '_' || c == '.' || c == '/';
  };
  if (!text.empty() && std::ranges::all_of(text, needs_no_quotes)) return std::string(text);
  if (terminal_text(text) != text) {
    const auto is_literal = [](char32_t c) { return is_printable(c) && c != '\'' && c != '\\'; };
    return "$'" + escaped(text, is_literal, octal_escape) + "'";
  }
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
  return word + "'";
}

std::string shell_path(const std::filesystem::path& path) {
  const std::string text = path.string();
  return shell_word(text.starts_with('-') ? "./" + text : text);
}

std::string terminal_text(std::string_view text) { return escaped(text, is_printable, hex_escape); }

std::string terminal_lines(std::string_view text) {
  return escaped(text, is_printable_or_layout, hex_escape);
}

std::string xml_text(std::string_view text) {
  const auto is_allowed = [](char32_t c) {
    return is_printable_or_layout(c) && c != 0xFFFE && c != 0xFFFF;
  };
  return escaped(text, is_allowed, hex_escape);
}

}  // namespace lanelife::cli
