// One function for each kind of output that shows a user's text, such as a file's name. Each takes
// any bytes, and leaves printable UTF-8 as it is. JSON is left to its library.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lanelife::cli {

/// One word of a shell command, in quotes only if it needs them. Control codes and bytes that are
/// not UTF-8 are spelled as in $'\033'.
std::string shell_word(std::string_view text);

/// The same for a path. One that starts with a dash gets "./", so that it is not read as an option.
std::string shell_path(const std::filesystem::path& path);

/// One line for a terminal. Control codes and bytes that are not UTF-8 are spelled as in \x1b.
std::string terminal_text(std::string_view text);

/// The same, but it keeps line feeds and tabs.
std::string terminal_lines(std::string_view text);

/// As terminal_lines(), and without the characters that XML forbids. The XML library escapes '<',
/// '&' and quotes, but lets these through.
std::string xml_text(std::string_view text);

}  // namespace lanelife::cli
