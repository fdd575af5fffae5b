#include "io/comments.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "io/text.hpp"

namespace lanelife::io {
namespace {

constexpr std::size_t most_comment_bytes = std::size_t{16} << 20;
/// Golly reads what passes 20,000 bytes in a comment line as cells.
constexpr std::size_t longest_written_comment = 16'000;

/// Drops one blank after the tag but no more, because comments hold drawings.
std::string text_after(std::string_view line, std::string_view tag) {
  line.remove_prefix(tag.size());
  if (!line.empty() && is_blank(line.front())) line.remove_prefix(1);
  return printable(line);
}

/// Whatever `text` holds, every line that it takes starts with the tag.
void write_tagged(Output& output, std::string_view tag, std::string_view text) {
  do {
    const std::string line = printable(take_line(text));
    std::size_t start = 0;
    do {
      std::size_t end = std::min(start + longest_written_comment, line.size());
      while ((line[end] & 0xC0) == 0x80) --end;  // Inside a UTF-8 character.
      output.write(tag);
      if (!line.empty()) output.write(" ");
      output.write(std::string_view(line).substr(start, end - start));
      output.write("\n");
      start = end;
    } while (start < line.size());
  } while (!text.empty());
}

}  // namespace

bool has_tag(std::string_view line, std::string_view tag) {
  return starts_in_any_case(line, tag) && (line.size() == tag.size() || is_blank(line[tag.size()]));
}

void keep_comment(std::string_view line, Draft& draft, const Input& input) {
  draft.comment_bytes += line.size() + sizeof(std::string);
  if (draft.comment_bytes > most_comment_bytes) input.fail("the comments take more than 16 MiB");

  Pattern& pattern = draft.pattern;
  if (has_tag(line, "#N") && pattern.name.empty()) {
    pattern.name = text_after(line, "#N");
  } else if (has_tag(line, "#O") && pattern.author.empty()) {
    pattern.author = text_after(line, "#O");
  } else if (has_tag(line, "#C") || has_tag(line, "#N") || has_tag(line, "#O")) {
    pattern.comments.push_back(text_after(line, "#C"));
  } else {
    pattern.comments.push_back(text_after(line, line.starts_with('#') ? "#" : ""));
  }
}

void write_comments(Output& output, const Pattern& pattern) {
  if (!pattern.name.empty()) write_tagged(output, "#N", pattern.name);
  if (!pattern.author.empty()) write_tagged(output, "#O", pattern.author);
  for (const std::string& comment : pattern.comments) write_tagged(output, "#C", comment);
}

void read_state(Fields& fields, Draft& draft, const Input& input) {
  fields.word();
  while (!fields.rest().empty()) {
    const Location where = fields.location();
    if (fields.accept("Pos")) {
      fields.expect("=");
      const std::int64_t x = fields.number("the x position", -max_coordinate, max_coordinate);
      fields.expect(",");
      draft.corner = {x, fields.number("the y position", -max_coordinate, max_coordinate)};
    } else if (fields.accept("Gen")) {
      fields.expect("=");
      draft.pattern.generation = fields.number<std::uint64_t>("the generation", 0, UINT64_MAX);
    } else if (fields.accept("Rule")) {
      fields.expect("=");
      draft.rule.emplace(fields.word(), where);
    } else {
      input.fail(where, "expected Pos, Gen or Rule, found " + quote(fields.rest()));
    }
  }
}

std::string state_fields(Point corner, const Pattern& pattern) {
  return "Pos=" + std::to_string(corner.x) + "," + std::to_string(corner.y) +
         " Gen=" + std::to_string(pattern.generation);
}

}  // namespace lanelife::io
