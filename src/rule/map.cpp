// A MAP string is a table in base64, with the result for index 0 in the first digit's highest bit.
#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "rule/notation.hpp"

namespace lanelife::notation {
namespace {

constexpr std::string_view map_prefix = "MAP";
constexpr std::string_view base64_padding = "==";
constexpr std::string_view base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::size_t bits_per_digit = 6;

/// A cell's bit in an index of Rule::Table.
enum Weight : unsigned {
  south_east = 1,
  south = 2,
  south_west = 4,
  east = 8,
  centre = 16,
  west = 32,
  north_east = 64,
  north = 128,
  north_west = 256,
};

/// The cells that make up an index, from its highest bit down.
struct Neighbourhood {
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

constexpr std::array von_neumann = {north, west, centre, east, south};
/// In the order of Golly's QuickLife and HashLife.
constexpr std::array hexagonal = {south, south_east, west, centre, east, north_west, north};
constexpr std::array moore = {north_west, north,      north_east, west,      centre,
                              east,       south_west, south,      south_east};
constexpr std::array neighbourhoods = {Neighbourhood{von_neumann}, Neighbourhood{hexagonal},
                                       Neighbourhood{moore}};

/// A table's digits, as numbers.
using Digits = std::array<unsigned char, 86>;

unsigned char bit_in_digit(std::size_t index) { return 0b100000 >> index % bits_per_digit; }

Rule decode(const Digits& digits, Neighbourhood shape) {
  Rule::Table table;
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    const std::size_t index = shape.index_of(cells);
    table[cells] = (digits[index / bits_per_digit] & bit_in_digit(index)) != 0;
  }
  return Rule(table);
}

Digits encode(const Rule& rule, Neighbourhood shape) {
  Digits digits{};
  for (unsigned cells = 0; cells < rule.table().size(); ++cells) {
    const std::size_t index = shape.index_of(cells);
    if (rule.table()[cells]) digits[index / bits_per_digit] |= bit_in_digit(index);
  }
  return digits;
}

std::string_view without_padding(std::string_view body) {
  return body.ends_with(base64_padding) ? body.substr(0, body.size() - base64_padding.size())
                                        : body;
}

const Neighbourhood* neighbourhood_of(std::string_view body) {
  const auto found =
      std::ranges::find(neighbourhoods, without_padding(body).size(), &Neighbourhood::digits);
  return found == neighbourhoods.end() ? nullptr : &*found;
}

/// Whether this is a whole table and then "/states". A slash is also a digit, so only the length
/// can tell.
bool has_states(std::string_view body) {
  const std::size_t slash = body.find_last_not_of("0123456789");
  return slash < body.size() - 1 && body[slash] == '/' &&
         neighbourhood_of(body.substr(0, slash)) != nullptr;
}

}  // namespace

Rule parse_map(const RuleText& text) {
  const std::string_view padded = text.compact().substr(map_prefix.size());
  const Neighbourhood* const shape = neighbourhood_of(padded);
  if (shape == nullptr && has_states(padded)) text.refuse("a Generations rule");

  const std::string_view body = without_padding(padded);
  if (const std::size_t bad = body.find_first_not_of(base64); bad != std::string_view::npos) {
    text.fail_at(map_prefix.size() + bad, "expected a base64 digit: a letter, 0 to 9, '+' or '/'");
  }
  Digits digits{};
  if (shape == nullptr) {
    text.fail_at(map_prefix.size() + std::min(body.size(), digits.size()),
                 "MAP takes 86, 22 or 6 characters, not " + std::to_string(body.size()));
  }
  std::ranges::transform(body, digits.begin(),
                         [](char digit) { return static_cast<unsigned char>(base64.find(digit)); });
  return decode(digits, *shape);
}

std::string spell_as_map(const Rule& rule) {
  const auto holds_rule = [&](Neighbourhood shape) {
    return decode(encode(rule, shape), shape) == rule;
  };
  const Neighbourhood smallest =
      *std::ranges::find_if(neighbourhoods, holds_rule);  // Moore holds any rule.
  const Digits digits = encode(rule, smallest);
  std::string text(map_prefix);
  for (std::size_t i = 0; i < smallest.digits(); ++i) text += base64[digits[i]];
  return text;
}

}  // namespace lanelife::notation
