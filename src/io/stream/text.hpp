// Small operations on text. None of them depends on the locale.
#pragma once

#include <string>
#include <string_view>

namespace lanelife::io {

inline constexpr std::string_view no_break_space = "\xC2\xA0";

constexpr bool is_digit(int c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(int c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }
constexpr bool is_line_break(int c) { return c == '\n' || c == '\r'; }
constexpr bool is_space(int c) { return is_blank(c) || is_line_break(c); }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

constexpr bool has_any_of(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}
constexpr bool has_only(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

bool equal_in_any_case(std::string_view a, std::string_view b);
bool starts_in_any_case(std::string_view text, std::string_view prefix);

/// Without blanks at the start, the no-break spaces of a web page among them.
std::string_view trim_start(std::string_view text);

/// Without any of `characters` at either end.
std::string_view trim(std::string_view text, std::string_view characters);

/// Removes and returns what comes before the first of `separators`, and removes that one too.
std::string_view take_until(std::string_view& text, std::string_view separators);

/// Everything up to the first blank.
std::string_view first_word(std::string_view text);

/// Removes the first line from `text` and returns it without its LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// The bytes of the first UTF-8 character, or else the first byte.
std::string_view first_character(std::string_view text);

/// UTF-8 that is safe on a terminal and within one line of a file. A byte that is not UTF-8 is
/// taken for Latin-1, control codes become spaces, and spaces at the end go.
std::string printable(std::string_view text);

/// For a message: printable, in quotes, and cut short if it is long.
std::string quote(std::string_view text);

/// For a message: "'x'", "byte 200" or, if it is negative, "the end of the file".
std::string describe_byte(int byte);

}  // namespace lanelife::io
