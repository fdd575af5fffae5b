#include <lanelife/rule.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

#include "rule/counts.hpp"
#include "rule/notation.hpp"

namespace lanelife {
namespace notation {
namespace {

struct NamedRule {
  std::string_view key;  ///< In lower case, without punctuation.
  std::string_view spelling;
};

constexpr auto named_rules = std::to_array<NamedRule>({
    {"life", "B3/S23"},
    {"conway", "B3/S23"},
    {"conwayslife", "B3/S23"},
    {"2x2", "B36/S125"},
    {"34life", "B34/S34"},
    {"amoeba", "B357/S1358"},
    {"anneal", "B4678/S35678"},
    {"antilife", "B0123478/S01234678"},
    {"assimilation", "B345/S4567"},
    {"coagulations", "B378/S235678"},
    {"coral", "B3/S45678"},
    {"dayandnight", "B3678/S34678"},
    {"daynight", "B3678/S34678"},
    {"diamoeba", "B35678/S5678"},
    {"drylife", "B37/S23"},
    {"eightlife", "B3/S238"},
    {"flock", "B3/S12"},
    {"fredkin", "B1357/S02468"},
    {"gnarl", "B1/S1"},
    {"highlife", "B36/S23"},
    {"honeylife", "B38/S238"},
    {"justfriends", "B2-a/S12"},
    {"lifewithoutdeath", "B3/S012345678"},
    {"livefreeordie", "B2/S0"},
    {"longlife", "B345/S5"},
    {"maze", "B3/S12345"},
    {"mazectric", "B3/S1234"},
    {"morley", "B368/S245"},
    {"move", "B368/S245"},
    {"pedestrianlife", "B38/S23"},
    {"pseudolife", "B357/S238"},
    {"replicator", "B1357/S1357"},
    {"seeds", "B2/S"},
    {"serviettes", "B234/S"},
    {"stains", "B3678/S235678"},
    {"vote", "B5678/S45678"},
    {"walledcities", "B45678/S2345"},
});

constexpr std::string_view decimal_digits = "0123456789";

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_printable(char c) { return c >= ' ' && c <= '~'; }
bool is_letter(char c) { return c >= 'a' && c <= 'z'; }
char lower_case_of(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool has_only(std::string_view text, std::string_view symbols) {
  return text.find_first_not_of(symbols) == std::string_view::npos;
}

/// Whether `text` starts with `word` and a digit.
bool starts_numbered(std::string_view text, std::string_view word) {
  return text.starts_with(word) && text.find_first_of(decimal_digits) == word.size();
}

std::string key_of(std::string_view name) {
  std::string key(name);
  std::erase_if(key, [](char c) { return c == '-' || c == '_' || c == '&' || c == '\''; });
  return key;
}

/// A word, as opposed to an attempt at lists such as "b3x" or "sb".
bool looks_like_name(std::string_view text) {
  const std::size_t start = text.find_first_not_of("bs");
  return start != std::string_view::npos && is_letter(text[start]) && text.size() > start + 1 &&
         text.find('/') == std::string_view::npos;
}

/// "345/2/4", "b2/s345/c4" or "g4b2s345".
bool is_generations(std::string_view text) {
  if (starts_numbered(text, "g")) return true;
  if (std::ranges::count(text, '/') != 2) return false;
  const std::string_view states = text.substr(text.rfind('/') + 1);
  return starts_numbered(states, "") || starts_numbered(states, "c") ||
         starts_numbered(states, "g");
}

/// Removes a count of two states, as in "23/3/2", "b3/s23/c2h" or "g2b3s23".
void drop_two_states(RuleText& text) {
  const std::string_view symbols = text.lower_case();
  if (symbols.starts_with("g2b")) return text.erase(0, 2);
  if (std::ranges::count(symbols, '/') != 2) return;
  const std::size_t slash = symbols.rfind('/');
  const std::string_view states = symbols.substr(slash, symbols.find_last_not_of("vh") + 1 - slash);
  if (states == "/2" || states == "/c2" || states == "/g2") text.erase(slash, states.size());
}

/// Whether a MAP has just the digits of a table, so that none of them is a suffix.
bool is_whole_map(std::string_view text) {
  const std::size_t digits = text.size() - 3;
  return digits == 6 || digits == 22 || digits == 86;
}

void refuse_other_families(const RuleText& text) {
  const std::string_view symbols = text.lower_case();
  if (is_generations(symbols)) text.refuse("a Generations rule");
  if (std::ranges::count(symbols, ',') == 4 && has_only(symbols, "0123456789,")) {
    text.refuse("a Larger than Life rule");
  }
  if (starts_numbered(symbols, "w") || starts_numbered(symbols, "rule")) {
    text.refuse("a one-dimensional Wolfram rule");
  }
  if (looks_like_name(symbols)) {
    text.fail(ErrorCode::unsupported,
              "is an unknown name: a rule table cannot run, and an alias must be spelt out, as in "
              "B3/S23");
  }
}

Rule parse(std::string_view text) {
  RuleText rule(text);
  if (const std::size_t colon = rule.compact().find(':'); colon != std::string_view::npos) {
    rule.fail_at(colon, "only a rule is wanted here, so leave out the bounds from ':' on");
  }
  const std::size_t suffix = marks_of(rule.compact()).suffix.size();
  rule.erase(rule.compact().size() - suffix, suffix);
  const std::string key = key_of(rule.lower_case());
  for (const NamedRule& named : named_rules) {
    if (named.key == key) return parse_lists(RuleText(named.spelling));
  }
  if (rule.lower_case().starts_with("map")) {
    if (rule.compact().ends_with("/2") && !is_whole_map(rule.compact())) {
      rule.erase(rule.compact().size() - 2, 2);
    }
    return parse_map(rule);
  }
  if (starts_numbered(rule.lower_case(), "r")) return parse_ranges(rule);
  drop_two_states(rule);
  refuse_other_families(rule);
  return parse_lists(rule);
}

}  // namespace

Marks marks_of(std::string_view rule) {
  const auto is_word = [](std::string_view part, std::string_view word) {
    return std::ranges::equal(part, word, {}, lower_case_of);
  };
  if (is_word(rule.substr(0, 3), "map") && is_whole_map(rule)) return {};
  for (const Marks& marks : {Marks{"history", 7}, Marks{"super", 26}}) {
    const std::size_t length = marks.suffix.size();
    if (rule.size() > length && is_word(rule.substr(rule.size() - length), marks.suffix)) {
      return marks;
    }
  }
  return {};
}

RuleText::RuleText(std::string_view typed) : typed_(typed) {
  for (std::size_t i = 0; i < typed.size(); ++i) {
    if (is_space(typed[i])) continue;
    compact_ += typed[i];
    lower_case_ += lower_case_of(typed[i]);
    positions_.push_back(i + 1);
  }
}

void RuleText::erase(std::size_t index, std::size_t count) {
  compact_.erase(index, count);
  lower_case_.erase(index, count);
  const auto first = positions_.begin() + static_cast<std::ptrdiff_t>(index);
  positions_.erase(first, first + static_cast<std::ptrdiff_t>(count));
}

void RuleText::fail_at(std::size_t index, const std::string& cause) const {
  if (index >= compact_.size()) fail(ErrorCode::parse, "ends too soon: " + cause);
  const char culprit = compact_[index];
  const std::string found = is_printable(culprit)
                                ? std::string{'\'', culprit, '\''}
                                : "byte " + std::to_string(static_cast<unsigned char>(culprit));
  fail(ErrorCode::parse,
       "has " + found + " at character " + std::to_string(positions_[index]) + ": " + cause);
}

void RuleText::refuse(std::string_view kind) const {
  fail(ErrorCode::unsupported,
       "is " + std::string(kind) + "; only two-state rules on a 3x3 neighbourhood are supported");
}

void RuleText::fail(ErrorCode code, const std::string& complaint) const {
  throw Error(code, "the rule " + in_quotes(typed_) + " " + complaint);
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 128;  // More than any canonical spelling.
  std::string shown = "'";
  for (const char c : text.substr(0, longest)) shown += is_printable(c) ? c : '?';
  return shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace notation

namespace {

const Rule::Table& life_table() {
  static const Rule::Table table = table_of({.birth = 1U << 3, .survival = 1U << 2 | 1U << 3});
  return table;
}

}  // namespace

Rule::Rule() : table_(life_table()) {}

Rule Rule::parse(std::string_view text) { return notation::parse(text); }

std::string to_string(const Rule& rule) {
  const std::optional<std::string> lists = notation::spell_as_lists(rule);
  return lists ? *lists : notation::spell_as_map(rule);
}

}  // namespace lanelife
