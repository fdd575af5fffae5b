// A benchmark's outcome, as it is read from Google Benchmark or from its JSON, and the Markdown
// tables and the chart that show it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lanelife::bench {

/// The headings of the tables. Saved results hold them as labels, so their text is fixed.
namespace section {
inline constexpr std::string_view summary = "Summary";
inline constexpr std::string_view machine = "One core";
inline constexpr std::string_view long_calls = "256 generations a call";
inline constexpr std::string_view short_calls = "One generation a call, in the caller's memory";
inline constexpr std::string_view awkward = "Awkward sizes, 256 generations a call";
inline constexpr std::string_view awkward_short_calls = "Awkward sizes, one generation a call";
inline constexpr std::string_view threads = "Threads, 256 generations a call";
inline constexpr std::string_view baselines = "Baselines, 256 generations a call";
inline constexpr std::string_view rules = "Rules and edges, 256 generations a call";
inline constexpr std::string_view edges = "Edges against the torus, 256 generations a call";
inline constexpr std::string_view call_lengths = "Length of call, in the caller's memory";
inline constexpr std::string_view against =
    "Skipping, rules for each board, and looking at the cells";
inline constexpr std::string_view effective = "Effective rates, with skipping on, one thread";
inline constexpr std::string_view sparse = "Sparse worlds, stepping only, one thread";
inline constexpr std::string_view settling = "Settling soups, against stepping to the first repeat";
inline constexpr std::string_view batches = "Batches, 256 generations or settled";
}  // namespace section

/// What a plugin is called in the names of its workloads.
inline constexpr std::string_view plugin_name = "plugin";

/// By the keys that docs/benchmarks.md lists.
using Figures = std::map<std::string, double>;

inline void keep_highest(Figures& figures, const std::string& key, double value) {
  figures[key] = std::max(figures[key], value);
}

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
  /// Whether its runs differed widely, or the control was well below `best_control`.
  [[nodiscard]] bool was_disturbed(double best_control) const;
};

/// The highest "control_rate" of the rows, or 0.
double best_control_rate(std::span<const Result> rows);

struct Cache {
  int level = 0;
  std::string type;
  std::uint64_t bytes = 0;
};

struct Results {
  std::string cpu;
  std::vector<Cache> caches{};
  std::vector<Result> rows{};
  std::string kernel{};  ///< The default one, which gets every workload.
  std::string file{};    ///< That they were read from.
};

/// Reads what --benchmark_out wrote. Throws if the file is anything else.
Results load_results(const std::filesystem::path& path);

/// The lines that go before the tables.
std::string describe_machine(const Results& results);

/// Markdown tables with their columns lined up, so that they also read well in a terminal.
class Tables {
 public:
  /// The text to append: a row, after a heading if it starts a section.
  std::string add(const Result& result);
  /// What follows the last row: how many of them were disturbed.
  [[nodiscard]] std::string finish() const;

 private:
  std::vector<Result> earlier_;
};

/// An SVG of rate against board size, with each kernel's gate limit. Throws if there is nothing to
/// draw.
std::string chart(const Results& results);
/// The same for several results, with the default kernel and any plugin of each.
std::string comparison_chart(std::span<const Results> all);

/// One table, with a column for each of several results.
std::string comparison_table(std::span<const Results> all);
/// What stands for one of those in both: "A" for the first.
std::string letter_of(std::size_t index);

/// In units of 10^9, to three digits or so.
std::string giga(std::optional<double> value);

}  // namespace lanelife::bench
