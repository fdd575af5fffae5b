// A MAP string is a table in base64, with the result for index 0 in the first digit's highest bit.
#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "rule/notations.hpp"

namespace lanelife {
namespace {

constexpr std::string_view prefix = "MAP";
constexpr std::string_view padding = "==";
constexpr std::string_view base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::size_t bits_per_digit = 6;

enum Weight : unsigned { nw = 256, n = 128, ne = 64, w = 32, c = 16, e = 8, sw = 4, s = 2, se = 1 };

/// The cells that make up an index, from its highest bit down.
struct Layout {
  std::span<const Weight> cells;

  [[nodiscard]] std::size_t digits() const {
    return ((std::size_t{1} << cells.size()) + bits_per_digit - 1) / bits_per_digit;
  }

  [[nodiscard]] std::size_t index_of(unsigned neighbourhood) const {
    std::size_t index = 0;
    for (const Weight cell : cells) index = 2 * index + ((neighbourhood & cell) != 0 ? 1 : 0);
    return index;
  }
};

constexpr std::array von_neumann = {n, w, c, e, s};
constexpr std::array hexagonal = {s, se, w, c, e, nw, n};  // As Golly's QuickLife and HashLife.
constexpr std::array moore = {nw, n, ne, w, c, e, sw, s, se};
constexpr std::array layouts = {Layout{von_neumann}, Layout{hexagonal}, Layout{moore}};

/// A table's digits, as numbers.
using Digits = std::array<unsigned char, 86>;

unsigned char bit_in_digit(std::size_t index) { return 0b100000 >> index % bits_per_digit; }

Rule decode(const Digits& digits, Layout layout) {
  Rule::Table table;
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    const std::size_t index = layout.index_of(cells);
    table[cells] = (digits[index / bits_per_digit] & bit_in_digit(index)) != 0;
  }
  return Rule(table);
}

Digits encode(const Rule& rule, Layout layout) {
  Digits digits{};
  for (unsigned cells = 0; cells < rule.table().size(); ++cells) {
    const std::size_t index = layout.index_of(cells);
    if (rule.table()[cells]) digits[index / bits_per_digit] |= bit_in_digit(index);
  }
  return digits;
}

std::string_view without_padding(std::string_view body) {
  return body.ends_with(padding) ? body.substr(0, body.size() - padding.size()) : body;
}

const Layout* layout_of(std::string_view body) {
  const auto* found = std::ranges::find(layouts, without_padding(body).size(), &Layout::digits);
  return found == layouts.end() ? nullptr : found;
}

/// Whether this is a whole table and then "/states". A slash is also a digit, so only the length
/// can tell.
bool has_states(std::string_view body) {
  const std::size_t slash = body.find_last_not_of("0123456789");
  return slash < body.size() - 1 && body[slash] == '/' &&
         layout_of(body.substr(0, slash)) != nullptr;
}

}  // namespace

Rule parse_map(const RuleText& text) {
  const std::string_view padded = text.compact().substr(prefix.size());
  const Layout* const layout = layout_of(padded);
  if (layout == nullptr && has_states(padded)) text.refuse("a Generations rule");

  const std::string_view body = without_padding(padded);
  if (const std::size_t bad = body.find_first_not_of(base64); bad != std::string_view::npos) {
    text.fail_at(prefix.size() + bad, "expected a base64 digit: a letter, 0 to 9, '+' or '/'");
  }
  Digits digits{};
  if (layout == nullptr) {
    text.fail_at(prefix.size() + std::min(body.size(), digits.size()),
                 "MAP takes 86, 22 or 6 characters, not " + std::to_string(body.size()));
  }
  std::ranges::transform(body, digits.begin(),
                         [](char digit) { return static_cast<unsigned char>(base64.find(digit)); });
  return decode(digits, *layout);
}

std::string spell_as_map(const Rule& rule) {
  const auto holds_rule = [&](Layout layout) {
    return decode(encode(rule, layout), layout) == rule;
  };
  const Layout smallest = *std::ranges::find_if(layouts, holds_rule);  // The last holds any.
  const Digits digits = encode(rule, smallest);
  std::string text(prefix);
  for (std::size_t i = 0; i < smallest.digits(); ++i) text += base64[digits[i]];
  return text;
}

}  // namespace lanelife
