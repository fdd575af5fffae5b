// Where the cells of a job come from: a file, standard input or a soup.
#pragma once

#include <filesystem>
#include <optional>

#include <lanelife/io.hpp>
#include <lanelife/soup.hpp>

#include "jobs/census_soups.hpp"

namespace lanelife::jobs {

struct Source {
  std::optional<std::filesystem::path> file;  ///< "-" is standard input. Absent for a soup.
  SoupOptions soup;
  io::ReadOptions reading;  ///< A soup takes its rule and bounds from here too.
  io::Interpretation interpretation{};
  std::optional<CensusSoups> census{};  ///< Makes the soup one of these, with the index of `soup`.
};

/// The rule and bounds of a soup, with no cells yet.
io::Pattern empty_pattern(const Source& source);

/// The cells, placed in their bounds.
io::Pattern read_pattern(const Source& source);

}  // namespace lanelife::jobs
