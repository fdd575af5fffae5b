// Parsing and spelling rules, as docs/rules.md describes them. rule.cpp picks the notation.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/error.hpp>
#include <lanelife/rule.hpp>

namespace lanelife::notation {

/// A rule as it was typed. Parsers see it without spaces, but errors give positions in the
/// original.
class RuleText {
 public:
  explicit RuleText(std::string_view typed);

  /// Hides a part that has been understood from the parsers. `index` counts in compact().
  void erase(std::size_t index, std::size_t count);

  [[nodiscard]] std::string_view compact() const { return compact_; }
  [[nodiscard]] std::string_view lower_case() const { return lower_case_; }

  /// `index` counts in compact(), and may be its end.
  [[noreturn]] void fail_at(std::size_t index, const std::string& cause) const;
  /// For a rule that is well formed, but of a `kind` that lanelife does not run.
  [[noreturn]] void refuse(std::string_view kind) const;
  [[noreturn]] void fail(ErrorCode code, const std::string& complaint) const;

 private:
  std::string_view typed_;
  std::string compact_;
  std::string lower_case_;
  std::vector<std::size_t> positions_;  // Where each of those characters was typed.
};

/// For a message: printable, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// Golly's suffix for a rule with further states, which mark cells. Odd states are alive.
struct Marks {
  std::string_view suffix{};
  int states = 2;
};
/// `rule` has no spaces or bounds.
Marks marks_of(std::string_view rule);

/// Lists of births and survivals: "B36/S23", "23/36", "B2/S34H", "B2-a/S12".
Rule parse_lists(const RuleText& text);
/// Nothing if lists cannot express the rule.
std::optional<std::string> spell_as_lists(const Rule& rule);

/// Larger than Life's notation at range 1: "R1,C2,S2-3,B3,NM", "R1,C0,M1,S3..4,B3..3,NM".
Rule parse_ranges(const RuleText& text);

/// "MAP" and a table in base64.
Rule parse_map(const RuleText& text);
std::string spell_as_map(const Rule& rule);

}  // namespace lanelife::notation
