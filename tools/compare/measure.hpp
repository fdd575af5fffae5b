// Gives each row its verdict: by the times of pairs of runs, or by instruction counts as callgrind
// gives them, which load on the machine does not affect.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "tools/compare/side.hpp"

namespace lanelife::compare {

struct InstructionCount {
  std::uint64_t instructions;
  std::string result;  ///< A hash of the final board.
};

/// What can be counted: valgrind hides AVX-512 from the programs that it runs.
KernelSupport countable_kernels(const Side& side);

/// The instructions of the stepping alone. Throws RunFailure.
InstructionCount count_instructions(const Side& side, const Workload& workload);

/// Counts on a side, or looks in a baseline. Throws RunFailure.
using Counter = std::function<InstructionCount(const Workload&)>;

/// Counts the rows that have no verdict. `limit` is on NEW's count over OLD's.
void compare_counts(const Counter& old_count, const Counter& new_count, double limit, Rows& rows);

/// A baseline stores counts as a JSON object. These go by kernel, then by Workload::call().
using InstructionCounts = std::map<std::string, std::map<std::string, InstructionCount>>;
/// By toolchain_of().
using Baseline = std::map<std::string, InstructionCounts>;

/// What a count depends on besides the source: "gcc 12.2.0, x86_64 with AVX2". Empty if the file
/// does not name its compiler.
std::string toolchain_of(const std::filesystem::path& binary);

/// Empty if there is no such file.
Baseline load_baseline(const std::filesystem::path& path);
void save_baseline(const std::filesystem::path& path, const Baseline& baseline);

/// Times the rows that have no verdict, until each is shown to be within the
/// `limit` on NEW's time over OLD's, or over it, or until the budget is spent.
void compare_times(const Side& old_side, const Side& new_side, double limit,
                   std::chrono::duration<double> budget, Rows& rows);

}  // namespace lanelife::compare
