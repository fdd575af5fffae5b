// What a census prints and saves.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "analysis/objects/census.hpp"
#include "jobs/census_soups.hpp"

namespace lanelife::cli {

struct CensusReport {
  [[nodiscard]] std::string table() const;
  [[nodiscard]] std::string json() const;
  /// A row for each object.
  [[nodiscard]] std::string csv() const;
  /// The command that identifies one of the soups.
  [[nodiscard]] std::string replay(std::string_view index) const;

  const jobs::CensusSoups& soups;
  Rule rule;
  IdentifyOptions limits;
  std::uint64_t first_index;
  objects::Tally tally;
  std::string_view kernel;
  int threads;
  double seconds;
};

inline constexpr std::string_view undecided_csv_header =
    "index,limit,generation,population,growth_period,growth_cells\n";
std::string undecided_csv_rows(std::span<const objects::UndecidedSoup> soups);

/// For sending a tally to another process of the same program.
std::string pack_tally(const objects::Tally& tally);
objects::Tally unpack_tally(std::string_view text);

}  // namespace lanelife::cli
