// The lines that start with '#' or '!', which several formats share.
#pragma once

#include <string>
#include <string_view>

#include "io/parsed_pattern.hpp"
#include "io/stream/fields.hpp"
#include "io/stream/output.hpp"

namespace lanelife::io {

/// What a forum puts round a pattern.
inline constexpr std::string_view opening_tag = "[code]";
inline constexpr std::string_view closing_tag = "[/code]";

/// Whether `line` starts with the whole word `tag`, such as "#N".
bool has_tag(std::string_view line, std::string_view tag);

/// Whether the text is a rule, or has the slash of one that is not supported.
bool looks_like_rule(std::string_view text);

/// The line without the backticks, "[code]" or "[/code]" that a forum or a chat puts before it.
std::string_view without_markup(std::string_view line);
/// Whether the line has such markup and nothing else.
bool is_markup(std::string_view line);
/// Skips markup, blanks and line breaks.
void skip_markup(Input& input);

/// Keeps "#N" or "!Name:" as the name, "#O" or "!Author:" as the author, and any other line as a
/// comment.
void keep_comment(std::string_view line, ParsedPattern& parsed, const Input& input);
/// Reads a line, and keeps it as a comment unless it is "#CXRLE", a rule or an offset.
void read_comment_line(Input& input, ParsedPattern& parsed);

struct CommentTags {
  std::string_view name = "#N";
  std::string_view author = "#O";
  std::string_view comment = "#C";
};

void write_comments(Output& output, const Pattern& pattern, const CommentTags& tags = {});

/// Reads "Pos=x,y", "Gen=n" and "Rule=r", in any order, from the words after a line's tag.
void read_state(Fields& fields, ParsedPattern& parsed, const Input& input);
/// "Pos=x,y Gen=n"
std::string state_fields(Point corner, const Pattern& pattern);

}  // namespace lanelife::io
