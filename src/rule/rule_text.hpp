#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <lanelife/error.hpp>

namespace lanelife {

/// A rule as it was typed. Parsers read it without its spaces, and errors count them again.
class RuleText {
 public:
  explicit RuleText(std::string_view typed);

  [[nodiscard]] std::string_view compact() const { return compact_; }
  [[nodiscard]] std::string_view lower_case() const { return lower_case_; }

  /// `index` counts in compact(), and may be its end.
  [[noreturn]] void fail_at(std::size_t index, const std::string& cause) const;
  /// For a rule that is well formed, but of a `kind` that lanelife does not run.
  [[noreturn]] void refuse(std::string_view kind) const;

 private:
  [[noreturn]] void fail(ErrorCode code, const std::string& complaint) const;

  std::string_view typed_;
  std::string compact_;
  std::string lower_case_;
};

}  // namespace lanelife
