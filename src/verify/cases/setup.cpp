#include "verify/cases/setup.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include <lanelife/error.hpp>

namespace lanelife::verify {
namespace {

std::optional<std::int64_t> parse_value(const SetupField& field, std::string_view text) {
  if (field.value == &Setup::tuning) {
    const auto policies = all_policies();
    const auto policy =
        std::ranges::find(policies, text, [](auto* one) { return one->tuning.name; });
    if (policy == policies.end()) return std::nullopt;
    return policy - policies.begin();
  }
  std::int64_t value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  const bool in_range = Setup{}.*field.value <= value && value <= field.most;
  if (error != std::errc{} || stop != end || !in_range) return std::nullopt;
  return value;
}

void parse_word(std::string_view word, Setup& setup) {
  for (const SetupField& field : setup_fields) {
    if (!word.starts_with(std::string(field.name) + '=')) continue;
    if (const auto value = parse_value(field, word.substr(field.name.size() + 1))) {
      setup.*field.value = *value;
      return;
    }
  }
  throw Error(ErrorCode::parse,
              "the case's setup has '" + std::string(word) + "', which this build does not know");
}

}  // namespace

Setup Setup::parse(std::string_view text) {
  Setup setup;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    if (!word.empty()) parse_word(word, setup);
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return setup;
}

std::string to_string(const Setup& setup) {
  std::string text;
  for (const SetupField& field : setup_fields) {
    const std::int64_t value = setup.*field.value;
    if (value == Setup{}.*field.value) continue;
    text.append(text.empty() ? "" : " ").append(field.name).append("=");
    text += field.value == &Setup::tuning ? std::string(all_policies()[value]->tuning.name)
                                          : std::to_string(value);
  }
  return text;
}

}  // namespace lanelife::verify
