#include "jobs/rules_file.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "io/stream/input.hpp"
#include "io/stream/text.hpp"
#include "system/files.hpp"

namespace lanelife::jobs {
namespace {

/// Without a comment, the empty cells beside it, and the quotes that a comma in a suffix brings.
std::string_view rule_in(std::string_view line) {
  constexpr std::string_view padding = " \t,;\"\xC2\xA0";  // The last two make a no-break space.
  line = line.substr(0, line.find('#'));
  line.remove_prefix(std::min(line.find_first_not_of(padding), line.size()));
  return line.substr(0, line.find_last_not_of(padding) + 1);
}

/// A comma between quotes belongs to a suffix.
std::string_view first_cell(std::string_view line, std::string_view separators) {
  const std::size_t from = line.starts_with('"') ? line.find('"', 1) : 0;
  return rule_in(line.substr(0, line.find_first_of(separators, from)));
}

bool is_heading(std::string_view line) {
  const std::string_view text = first_cell(line, ",;\t");
  return io::equal_in_any_case(text, "rule") || io::equal_in_any_case(text, "rules");
}

}  // namespace

std::vector<RuleString> load_rules(const std::filesystem::path& path) {
  system::InputFile file(path);
  io::Input bytes([&](std::span<char> block) { return file.read(block); }, path.string(), {});
  io::Input input(io::decode_text(bytes), path.string(), {});

  std::vector<RuleString> rules;
  std::string separator;  // Only a heading can tell remarks from a second rule on a line.
  for (input.skip_space(); input.peek() != io::Input::end_of_file; input.skip_space()) {
    const io::Location where = input.location();
    const std::string line = input.read_line();
    const std::string_view text = rule_in(line);
    if (text.empty()) continue;
    if (rules.empty() && is_heading(line)) {
      separator = std::string(text.substr(std::min(text.find_first_of(",;\t"), text.size()), 1));
      continue;
    }
    rules.push_back(
        input.at(where, [&] { return RuleString::parse(first_cell(line, separator)); }));
  }
  if (rules.empty()) input.fail({}, "the file has no rules");
  return rules;
}

}  // namespace lanelife::jobs
