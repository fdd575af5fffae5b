#pragma once

#include <filesystem>
#include <vector>

#include <lanelife/bounds.hpp>

namespace lanelife::jobs {

/// Reads a file with a rule on each line, or a table with a column headed "rule".
std::vector<RuleString> load_rules(const std::filesystem::path& path);

}  // namespace lanelife::jobs
