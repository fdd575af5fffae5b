// The two ways to spell a rule, as docs/rules.md describes them.
#pragma once

#include <optional>
#include <string>

#include <lanelife/rule.hpp>

#include "rule/rule_text.hpp"

namespace lanelife {

/// Lists of births and survivals: "B36/S23", "23/36", "B2/S34H", "B2-a/S12".
Rule parse_lists(const RuleText& text);
/// Nothing if lists cannot express the rule.
std::optional<std::string> spell_as_lists(const Rule& rule);

/// "MAP" and a table in base64.
Rule parse_map(const RuleText& text);
std::string spell_as_map(const Rule& rule);

}  // namespace lanelife
