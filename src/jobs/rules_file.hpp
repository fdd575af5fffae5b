#pragma once

#include <filesystem>
#include <vector>

#include <lanelife/bounds.hpp>

namespace lanelife::jobs {

/// Reads a file with a rule on each line, as an editor or one column of a spreadsheet saves it.
std::vector<RuleString> load_rules(const std::filesystem::path& path);

}  // namespace lanelife::jobs
