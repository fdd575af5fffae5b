#include "io/grid/cell_symbols.hpp"

#include <algorithm>
#include <charconv>

#include "io/stream/text.hpp"

namespace lanelife::io {
namespace {

std::string describe_symbol(std::string_view symbol) {
  return symbol.size() == 1 ? describe_byte(static_cast<unsigned char>(symbol[0])) : quote(symbol);
}

}  // namespace

std::optional<std::int64_t> whole_number(std::string_view field) {
  const bool negative = field.starts_with('-');
  if (negative || field.starts_with('+')) field.remove_prefix(1);
  const auto take_digits = [&] {
    const std::string_view digits(field.begin(), std::ranges::find_if_not(field, is_digit));
    field.remove_prefix(digits.size());
    return digits;
  };
  std::string digits(take_digits());
  if (digits.empty()) return std::nullopt;
  std::int64_t exponent = 0;
  // "1,000" may be a thousand.
  if (field.starts_with('.') || (field.starts_with(',') && field.size() != 4)) {
    field.remove_prefix(1);
    std::string_view fraction = take_digits();
    fraction = fraction.substr(0, fraction.find_last_not_of('0') + 1);
    digits += fraction;
    exponent -= std::ssize(fraction);
  }
  if (starts_in_any_case(field, "e")) {
    field.remove_prefix(field.substr(1).starts_with('+') ? 2 : 1);
    std::int8_t power = 0;
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), power);
    if (error != std::errc{}) return std::nullopt;
    field.remove_prefix(end - field.data());
    exponent += power;
  }
  for (; exponent < 0 && digits.ends_with('0'); ++exponent) digits.pop_back();
  if (field.empty() && digits.empty()) return 0;
  if (!field.empty() || exponent < 0) return std::nullopt;
  digits.append(exponent, '0');
  std::int64_t value = 0;
  const std::errc error = std::from_chars(digits.data(), digits.data() + digits.size(), value).ec;
  if (error != std::errc{} || value > max_coordinate) return std::nullopt;
  return negative ? -value : value;
}

std::string_view plain_symbol(std::string_view field) {
  if (field.size() == 1 || (field.starts_with('0') && is_digit(field[1]))) return field;
  const std::optional<std::int64_t> number = whole_number(field);
  if (number == 0 || equal_in_any_case(field, "false")) return "0";
  return number == 1 || equal_in_any_case(field, "true") ? "1" : field;
}

CellSymbols::Kind CellSymbols::kind_of(std::string_view symbol) const {
  if (symbol == chosen_) return Kind::live;
  symbol = plain_symbol(symbol);
  if (first_character(symbol) != symbol) return Kind::unknown;
  if (chosen_.empty()) {
    const std::size_t index = usual_symbols.find(symbol);
    return index == std::string_view::npos ? Kind::unknown : index < 2 ? Kind::dead : Kind::live;
  }
  if (printable(symbol) != symbol) return Kind::unknown;
  return chosen_.find(symbol) == std::string::npos ? Kind::dead : Kind::live;
}

CellSymbols::Kind CellSymbols::check(std::string_view symbol, const Input& input, Location where) {
  if (symbol != chosen_) symbol = plain_symbol(symbol);
  if (symbol == dead_) return Kind::dead;
  const auto byte = static_cast<unsigned char>(symbol.front());
  const bool ascii = symbol.size() == 1 && byte < used_.size();
  if (ascii && used_[byte] != Kind::unknown) return used_[byte];

  const Kind kind = kind_of(symbol);
  if (kind == Kind::unknown) {
    std::string cause = "expected a cell such as '.' or 'O', found " + describe_symbol(symbol);
    if (chosen_.empty()) cause += "; --live-symbols names other symbols";
    if (whole_number(symbol)) cause += "; coordinates need just two numbers on every line";
    input.fail(where, cause);
  }
  if (chosen_.empty()) {
    // A '0' beside '.' may be a mistyped 'O', and a '#' beside 'O' may start a comment.
    const auto clash = [](int a, int b) {
      return (a == '0' && b != '1') || (a == '#' && b != '.');
    };
    for (const char other : usual_symbols) {
      if (was_used(other) && (clash(byte, other) || clash(other, byte))) {
        input.fail(where, describe_byte(byte) + " is ambiguous in a picture that also has " +
                              describe_byte(other) + "; --live-symbols says which are alive");
      }
    }
  } else if (kind == Kind::dead) {
    if (!dead_.empty()) {
      input.fail(where, "neither " + describe_symbol(dead_) + " nor " + describe_symbol(symbol) +
                            " is among the live symbols, and only one symbol may be dead");
    }
    dead_ = symbol;
  }
  if (ascii) used_[byte] = kind;
  return kind;
}

}  // namespace lanelife::io
