// The lines that start with '#', which RLE and PBM spell alike.
#pragma once

#include <string>
#include <string_view>

#include "io/draft.hpp"
#include "io/fields.hpp"
#include "io/output.hpp"

namespace lanelife::io {

/// Whether `line` starts with the whole word `tag`, such as "#N".
bool has_tag(std::string_view line, std::string_view tag);

/// Keeps "#N" as the name, "#O" as the author and any other line as a comment.
void keep_comment(std::string_view line, Draft& draft, const Input& input);
void write_comments(Output& output, const Pattern& pattern);

/// Reads "Pos=x,y", "Gen=n" and "Rule=r", in any order, from the words after a line's tag.
void read_state(Fields& fields, Draft& draft, const Input& input);
/// "Pos=x,y Gen=n"
std::string state_fields(Point corner, const Pattern& pattern);

}  // namespace lanelife::io
