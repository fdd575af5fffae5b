// What a character of a picture, or a field of a table, stands for.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/parsed_pattern.hpp"
#include "io/stream/input.hpp"

namespace lanelife::io {

inline constexpr std::string_view usual_symbols = ".0Oo*#Xx1";  // The first two are dead.

/// The value of "12", "12.0" or "1.2e+01", unless it is a fraction or beyond max_coordinate.
std::optional<std::int64_t> whole_number(std::string_view field);

/// "True" is 1, and so is "1.0". "001" is no number, but a row of a picture.
std::string_view plain_symbol(std::string_view field);

/// Which symbols are alive: the usual ones, or those that the caller chose.
class CellSymbols {
 public:
  enum class Kind : char { unknown, dead, live };

  explicit CellSymbols(const Interpretation& interpretation)
      : chosen_(interpretation.live_symbols().value_or("")) {}

  /// Empty for the usual symbols.
  [[nodiscard]] const std::string& chosen() const { return chosen_; }
  /// `symbol` is a character, or a field of a table.
  [[nodiscard]] Kind kind_of(std::string_view symbol) const;
  [[nodiscard]] bool was_used(char symbol) const { return used_.at(symbol) != Kind::unknown; }

  /// Says whether a cell is alive. Fails if the symbol is unknown, or is ambiguous beside an
  /// earlier one.
  bool use(std::string_view symbol, const Input& input, Location where) {
    const auto byte = static_cast<unsigned char>(symbol.front());
    const bool known = symbol.size() == 1 && byte < used_.size() && used_[byte] != Kind::unknown;
    return (known ? used_[byte] : check(symbol, input, where)) == Kind::live;
  }

 private:
  Kind check(std::string_view symbol, const Input& input, Location where);

  std::string chosen_;
  std::string dead_;              // The one other symbol, beside those that were chosen.
  std::array<Kind, 128> used_{};  // The ASCII symbols so far.
};

}  // namespace lanelife::io
