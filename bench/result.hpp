// A benchmark's outcome, as it is read from Google Benchmark or from its JSON.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lanelife::bench {

/// The headings of the tables. Saved results hold them as labels, so their text is fixed.
namespace section {
inline constexpr std::string_view machine = "One core";
inline constexpr std::string_view long_calls = "256 generations a call";
inline constexpr std::string_view short_calls = "One generation a call, in the caller's memory";
inline constexpr std::string_view awkward = "Awkward sizes, 256 generations a call";
inline constexpr std::string_view threads = "Threads, 256 generations a call";
inline constexpr std::string_view baselines = "Baselines, 256 generations a call";
inline constexpr std::string_view rules = "Rules and edges, 256 generations a call";
inline constexpr std::string_view effective = "Effective rates, with skipping on, one thread";
inline constexpr std::string_view settling = "Settling soups, against stepping to the first repeat";
inline constexpr std::string_view batches = "Batches, 256 generations or settled";
}  // namespace section

/// By the keys that docs/benchmarks.md lists.
using Figures = std::map<std::string, double>;

struct Result {
  std::string name;
  std::string section{};
  Figures figures{};
  std::string error{};      ///< Why there are no figures.
  std::string aggregate{};  ///< Such as "median", if this sums up repetitions.

  /// A part of the name, which slashes divide. Empty if it has too few.
  [[nodiscard]] std::string name_part(int index) const;
  [[nodiscard]] std::optional<double> figure(const std::string& key) const;
  /// Whether its figures are the spread of some repetitions, and so are not rates.
  [[nodiscard]] bool is_spread() const { return aggregate == "stddev" || aggregate == "cv"; }
};

struct Cache {
  int level = 0;
  std::string type;
  std::uint64_t bytes = 0;
};

struct Machine {
  std::string cpu;
  std::vector<Cache> caches;
};

struct Results {
  Machine machine;
  std::vector<Result> rows;
};

}  // namespace lanelife::bench
