#include "jobs/rules_file.hpp"

#include <algorithm>
#include <exception>
#include <optional>
#include <string>
#include <utility>

#include "io/formats/comments.hpp"
#include "io/stream/text.hpp"
#include "system/files.hpp"

namespace lanelife::jobs {
namespace {

constexpr std::string_view cell_padding = " \t,;\"\xC2\xA0";  // The last two make a no-break space.

/// Without a comment, the empty cells beside it, and the quotes that a comma in a suffix brings.
std::string_view rule_in(std::string_view text) {
  return io::trim(text.substr(0, text.find('#')), cell_padding);
}

/// A separator between quotes belongs to its cell.
std::vector<std::string_view> split_row(std::string_view row, char separator) {
  std::vector<std::string_view> cells;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= row.size(); ++i) {
    if (i < row.size() && row[i] == '"') quoted = !quoted;
    if (i < row.size() && (quoted || row[i] != separator)) continue;
    cells.push_back(rule_in(row.substr(start, i - start)));
    start = i + 1;
  }
  return cells;
}

/// Only a heading can tell other columns from a second rule on a line.
struct RulesHeading {
  char separator = '\n';  ///< No line has this, so by default each is one cell.
  std::size_t column = 0;
  std::size_t columns = 1;
};

std::optional<RulesHeading> rules_heading(std::string_view line) {
  for (const char separator : {';', '\t', ','}) {
    const std::vector<std::string_view> names = split_row(line, separator);
    const auto name = std::ranges::find_if(names, [](std::string_view text) {
      return io::equal_in_any_case(text, "rule") || io::equal_in_any_case(text, "rules");
    });
    if (name == names.end()) continue;
    if (rule_in(line) == *name) return RulesHeading{};
    return RulesHeading{separator, static_cast<std::size_t>(name - names.begin()), names.size()};
  }
  return std::nullopt;
}

RuleString rule_of_row(std::string_view row, const RulesHeading& heading) {
  std::vector<std::string_view> cells = split_row(row, heading.separator);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  if (cells.size() <= heading.column || cells[heading.column].empty()) {
    throw Error(ErrorCode::parse, "the row has nothing in the rule column");
  }
  const bool suffix_may_be_split = heading.separator == ',' && cells.size() > heading.columns &&
                                   io::has_any_of(cells[heading.column], ":");
  if (suffix_may_be_split || (heading.column > 0 && cells.size() > heading.columns)) {
    throw Error(ErrorCode::parse,
                "the row has more cells than the heading; one with a comma must be in quotes");
  }
  return RuleString::parse(cells[heading.column]);
}

/// Appends the further lines of a row whose quoted remark has several.
void read_rest_of_row(io::Input& input, std::string& row) {
  const io::Location where{input.location().line, 1};
  for (bool quoted = std::ranges::count(row, '"') % 2 != 0; quoted;) {
    if (!input.skip_line_break()) input.fail(where, "a quote is not closed");
    const std::string more = input.read_line();
    quoted = std::ranges::count(more, '"') % 2 == 0;
    row += more;
  }
}

bool is_blank_or_comment(std::string_view line) {
  line = io::trim_start(line);
  return rule_in(line).empty() || io::is_markup(line);
}

}  // namespace

std::vector<RuleString> read_rules(io::ByteSource source, std::string_view name) {
  io::Input bytes(std::move(source), name, {});
  io::Input input(io::decode_text(bytes), name, {});

  std::vector<RuleString> rules;
  std::optional<RulesHeading> heading;
  std::exception_ptr title_error;  // A first line that is no rule is a title if a heading follows.
  for (; input.peek() != io::Input::end_of_file; input.skip_line_break()) {
    io::Location where = input.location();
    std::string line = input.read_line();
    where.column += line.size() - io::trim_start(line).size();
    if (is_blank_or_comment(line)) continue;
    if (rules.empty() && !heading) {
      heading = rules_heading(line);
      if (heading) continue;
    }
    if (heading && heading->columns > 1) read_rest_of_row(input, line);
    try {
      rules.push_back(
          input.at(where, [&] { return rule_of_row(line, heading.value_or(RulesHeading{})); }));
    } catch (const Error&) {
      if (heading || !rules.empty()) throw;
      if (!title_error) title_error = std::current_exception();
    }
  }
  if (title_error && !heading) std::rethrow_exception(title_error);
  if (rules.empty()) input.fail({}, "the file has no rules");
  return rules;
}

std::vector<RuleString> load_rules(const std::filesystem::path& path) {
  system::InputFile file(path);
  return read_rules([&](std::span<char> block) { return file.read(block); }, path.string());
}

}  // namespace lanelife::jobs
