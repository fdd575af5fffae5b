// Stored instruction counts: a JSON object of toolchain, then kernel, then call.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace lanelife::compare {

struct Count {
  std::uint64_t instructions;
  std::string result;  ///< A hash of the final board.
};

/// By kernel, then by Workload::call().
using Counts = std::map<std::string, std::map<std::string, Count>>;
/// By toolchain_of().
using Baseline = std::map<std::string, Counts>;

/// What a count depends on besides the source: "gcc 12.2.0, x86_64 with AVX2". Empty if the file
/// does not name its compiler.
std::string toolchain_of(const std::filesystem::path& binary);

/// Empty if there is no such file.
Baseline load_baseline(const std::filesystem::path& path);
void save_baseline(const std::filesystem::path& path, const Baseline& baseline);

}  // namespace lanelife::compare
