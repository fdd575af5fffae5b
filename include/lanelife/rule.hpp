#pragma once

#include <bitset>
#include <string>
#include <string_view>

#include <lanelife/export.h>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// What a cell becomes, given its 3x3 neighbourhood.
class Rule {
 public:
  /// One result for each neighbourhood, whose index is the sum of its live cells' weights:
  ///
  ///   256 128  64
  ///    32  16   8
  ///     4   2   1
  using Table = std::bitset<512>;

  /// Conway's Life, B3/S23.
  Rule();
  explicit Rule(const Table& table) : table_(table) {}

  /// Reads "B36/S23", "23/36", "HighLife", "B2/S34H", "B2-a/S12", "MAP..." and their like, as
  /// docs/rules.md lists them. A bounds suffix is an error; RuleString::parse reads both.
  static Rule parse(std::string_view text);

  [[nodiscard]] const Table& table() const { return table_; }

  friend bool operator==(const Rule&, const Rule&) = default;

 private:
  Table table_;
};

/// The canonical spelling, which Golly reads: the simplest notation that can express the table.
std::string to_string(const Rule& rule);

}  // namespace lanelife
LANELIFE_END_EXPORTS
