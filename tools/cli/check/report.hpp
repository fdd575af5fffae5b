// The three forms of `lanelife check`'s report.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <lanelife/verify.hpp>

namespace lanelife::cli {

struct CheckEntry {
  verify::Result result;
  std::optional<std::filesystem::path> file{};  ///< Holds the failing case.
  std::string replay{};                         ///< The command that shows the failure again.
  std::uint64_t left_out = 0;                   ///< Cases that were too slow for the budget.
};

struct CheckReport {
  std::uint64_t seed = 0;
  std::vector<CheckEntry> entries{};

  [[nodiscard]] std::size_t count(verify::Verdict verdict) const;
};

std::string text_report(const CheckReport& report);
std::string json_report(const CheckReport& report);
std::string junit_report(const CheckReport& report);

/// Throws what junit_report() would in a build without pugixml.
void require_junit();

}  // namespace lanelife::cli
