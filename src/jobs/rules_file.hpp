#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include <lanelife/bounds.hpp>

#include "io/stream/input.hpp"

namespace lanelife::jobs {

/// Reads a file with a rule on each line, or a table with a column headed "rule".
std::vector<RuleString> read_rules(io::ByteSource source, std::string_view name);
std::vector<RuleString> load_rules(const std::filesystem::path& path);

}  // namespace lanelife::jobs
