// What a batch prints when it is done. It counts results: one for each board and rule.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "tools/cli/batch_runner.hpp"

namespace lanelife::cli {

struct BatchSummary {
  struct Record {
    std::uint64_t index = 0;
    std::size_t rule = 0;
    Cycle cycle;
  };

  std::uint64_t results = 0;
  std::uint64_t population = 0;  ///< Of them all.
  std::uint64_t settled = 0;
  /// Counts by the bit width of the transient: 0, 1, 2 to 3, 4 to 7 and so on.
  std::array<std::uint64_t, 65> lifespans{};
  std::map<std::uint64_t, std::uint64_t> periods;  ///< The count of each.
  std::optional<Record> longest_lived;             ///< Of equals, the first to be added.

  void add(const BatchJob& job, const BatchChunk& chunk);
};

/// Prints a table, or with --json one object, and reports any boards that did not settle.
ExitStatus print_summary(const BatchSummary& summary, const BatchArguments& arguments,
                         const BatchRunner& runner);

}  // namespace lanelife::cli
