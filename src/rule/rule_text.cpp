#include "rule/rule_text.hpp"

namespace lanelife {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_printable(char c) { return c >= ' ' && c <= '~'; }

}  // namespace

RuleText::RuleText(std::string_view typed) : typed_(typed), compact_(typed) {
  std::erase_if(compact_, is_space);
  for (const char c : compact_) {
    lower_case_ += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
}

void RuleText::fail_at(std::size_t index, const std::string& cause) const {
  if (index >= compact_.size()) fail(ErrorCode::parse, "ends too soon: " + cause);
  std::size_t position = 0;
  for (std::size_t passed = 0; passed <= index; ++position) {
    if (!is_space(typed_[position])) ++passed;
  }
  const char culprit = compact_[index];
  const std::string found = is_printable(culprit)
                                ? std::string{'\'', culprit, '\''}
                                : "byte " + std::to_string(static_cast<unsigned char>(culprit));
  fail(ErrorCode::parse,
       "has " + found + " at character " + std::to_string(position) + ": " + cause);
}

void RuleText::refuse(std::string_view kind) const {
  fail(ErrorCode::unsupported,
       "is " + std::string(kind) + "; only two-state rules on a 3x3 neighbourhood are supported");
}

void RuleText::fail(ErrorCode code, const std::string& complaint) const {
  constexpr std::size_t longest = 128;  // More than any canonical spelling.
  std::string shown;
  for (const char c : typed_.substr(0, longest)) shown += is_printable(c) ? c : '?';
  if (typed_.size() > longest) shown += "...";
  throw Error(code, "the rule '" + shown + "' " + complaint);
}

}  // namespace lanelife
