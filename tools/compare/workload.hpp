// What is compared, and what is found.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lanelife/geometry.hpp>

#include "tools/compare/statistics.hpp"

namespace lanelife::compare {

/// One call on a soup, on a torus and one thread.
struct Workload {
  std::string kernel;
  Size size;
  std::uint64_t generations;

  [[nodiscard]] double cell_updates() const {
    return static_cast<double>(size.width * size.height) * static_cast<double>(generations);
  }
  [[nodiscard]] std::string call() const {
    return to_string(size) + ", " + std::to_string(generations) + " generations";
  }
};

/// A short call and a long one, which take different paths through the engine. Each lasts a few
/// milliseconds at most, so that both runs of a pair meet the same noise.
inline std::array<Workload, 2> workloads_of(const std::string& kernel) {
  return {{{kernel, {4096, 4096}, 3}, {kernel, {1024, 1024}, 256}}};
}

/// From the least weighty to the most: a comparison's verdict is the greatest of its rows'.
enum class Verdict { skipped, passed, inconclusive, regressed, failed };

struct Figures {
  double old_value;  ///< In the table's unit.
  double new_value;
  double cost_ratio;  ///< Above 1 if NEW is worse.
  std::optional<Interval> interval{};
  std::size_t pairs = 0;
};

struct Row {
  Workload workload;
  std::optional<Verdict> verdict{};  ///< None until it is measured.
  std::string remark{};
  std::optional<Figures> figures{};

  void conclude(Verdict found, std::string why = "") {
    verdict = found;
    remark = std::move(why);
  }
};

using Rows = std::vector<Row>;

}  // namespace lanelife::compare
