#include "io/formats/comments.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "io/stream/text.hpp"

namespace lanelife::io {
namespace {

constexpr std::size_t most_comment_bytes = std::size_t{16} << 20;
/// Golly reads the rest of a comment as cells after 10,000 bytes in macrocell, or 20,000 in RLE.
constexpr std::size_t longest_written_comment = 8'000;

/// Drops one blank after the tag but no more, because comments hold drawings.
std::string text_after(std::string_view line, std::string_view tag) {
  line.remove_prefix(tag.size());
  if (!line.empty() && is_blank(line.front())) line.remove_prefix(1);
  return printable(line);
}

/// Starts every line of `text` with the tag, and splits long lines.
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

/// Removes a tag that only marks the line as a comment.
std::string_view without_tag(std::string_view line) {
  if (has_tag(line, "#C") || has_tag(line, "#D")) return line.substr(2);
  return line.starts_with('#') || line.starts_with('!') ? line.substr(1) : line;
}

/// Whether the line is a rule such as "B36/S23", or has "rule" followed by = or :.
bool states_a_rule(std::string_view line) {
  const std::string_view word = trim(line, ",; \t");
  if (starts_in_any_case(word, "b") && has_only(word, "BbSs/012345678") && has_any_of(word, "Ss")) {
    return has_any_of(word, "012345678") && !equal_in_any_case(word, "B3/S23");
  }
  for (; !line.empty(); line.remove_prefix(1)) {
    if (!starts_in_any_case(line, "rule")) continue;
    if (has_any_of(trim_start(line.substr(4)).substr(0, 1), "=:")) return true;
  }
  return false;
}

}  // namespace

bool has_tag(std::string_view line, std::string_view tag) {
  return starts_in_any_case(line, tag) && (line.size() == tag.size() || is_blank(line[tag.size()]));
}

bool looks_like_rule(std::string_view text) {
  try {
    RuleString::parse(text);
    return true;
  } catch (const Error&) {
    return has_any_of(text, "/");
  }
}

std::string_view without_markup(std::string_view line) {
  for (const std::string_view tag : {opening_tag, closing_tag}) {
    if (starts_in_any_case(line, tag)) return trim_start(line.substr(tag.size()));
  }
  const std::size_t backticks = std::min(line.find_first_not_of('`'), line.size());
  line.remove_prefix(backticks);
  // A fence may name a language, as in ```rle.
  const std::string_view word = first_word(line);
  if (backticks >= 3 && std::ranges::all_of(word, is_letter) && !has_only(word, "boxOX") &&
      trim_start(line.substr(word.size())).empty()) {
    line.remove_prefix(word.size());
  }
  return trim_start(line);
}

bool is_markup(std::string_view line) {
  return has_any_of(line.substr(0, 1), "`[") && without_markup(line).empty();
}

void skip_markup(Input& input) {
  input.skip_space();
  const std::string_view line = input.peek_line();
  input.skip(line.size() - without_markup(line).size());
  input.skip_space();
}

void keep_comment(std::string_view line, ParsedPattern& parsed, const Input& input) {
  if (is_markup(line)) return;
  parsed.comment_bytes += line.size() + sizeof(std::string);
  if (parsed.comment_bytes > most_comment_bytes) input.fail("the comments take more than 16 MiB");

  if (!has_any_of(line.substr(0, 1), "#!") && states_a_rule(line)) {
    // The line has been read, with its break if it has one.
    const Location next = input.location();
    input.warn({next.line - (next.column == 1 ? 1 : 0), 1},
               "this is taken for a title, which does not set the rule: " + quote(line));
  }

  Pattern& pattern = parsed.pattern;
  const auto fills = [&](std::string& field, std::string_view tag) {
    const bool tagged = tag.ends_with(':') ? starts_in_any_case(line, tag) : has_tag(line, tag);
    if (!tagged || !field.empty()) return false;
    field = text_after(line, tag);
    return true;
  };
  for (const std::string_view tag : {"#N", "!Name:", "#D Name:"}) {
    if (fills(pattern.name, tag)) return;
  }
  for (const std::string_view tag : {"#O", "!Author:", "#D Author:"}) {
    if (fills(pattern.author, tag)) return;
  }
  const bool repeated = has_tag(line, "#N") || has_tag(line, "#O");
  pattern.comments.push_back(text_after(repeated ? line.substr(2) : without_tag(line), ""));
}

void read_comment_line(Input& input, ParsedPattern& parsed) {
  Fields fields(input);
  const std::string_view line = fields.line();
  const bool rule_or_offset = has_tag(line, "#R");
  if (has_tag(line, "#CXRLE")) {
    read_state(fields, parsed, input);
  } else if ((rule_or_offset || has_tag(line, "#P")) &&
             has_only(line.substr(2), "0123456789+- \t")) {
    // An offset for other programs. Golly's placement ignores it.
  } else if (rule_or_offset && (line[1] == 'r' || looks_like_rule(line.substr(2)))) {
    fields.word();
    if (!parsed.rule) parsed.rule.emplace(fields.rest(), fields.location());
  } else {
    keep_comment(line, parsed, input);
  }
}

void write_comments(Output& output, const Pattern& pattern, const CommentTags& tags) {
  if (!pattern.name.empty()) write_tagged(output, tags.name, pattern.name);
  if (!pattern.author.empty()) write_tagged(output, tags.author, pattern.author);
  for (const std::string& comment : pattern.comments) write_tagged(output, tags.comment, comment);
}

void read_state(Fields& fields, ParsedPattern& parsed, const Input& input) {
  fields.word();
  while (!fields.rest().empty()) {
    const Location where = fields.location();
    if (fields.accept("Pos")) {
      fields.expect("=");
      const std::int64_t x = fields.number("the x position", -max_coordinate, max_coordinate);
      fields.expect(",");
      parsed.corner = {x, fields.number("the y position", -max_coordinate, max_coordinate)};
    } else if (fields.accept("Gen")) {
      fields.expect("=");
      parsed.pattern.generation = fields.number<std::uint64_t>("the generation", 0, UINT64_MAX);
    } else if (fields.accept("Rule")) {
      fields.expect("=");
      parsed.rule.emplace(fields.word(), where);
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
