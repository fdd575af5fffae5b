// The table of a comparison: a row for each workload, with its figures and its verdict.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/geometry.hpp>

#include "tools/common/command.hpp"
#include "tools/compare/statistics.hpp"

namespace lanelife::compare {

/// Work in which most cells are skipped.
struct SparseStart {
  std::string_view name;
  std::string_view rle;  ///< On the plane. If empty, it is the soup on its torus.
};

/// Soups on a torus with skipping off, unless it has a sparse start. It takes one thread.
struct Workload {
  std::string kernel;
  Size size;  ///< On the plane it only scales the figures.
  std::uint64_t generations;
  std::uint64_t call_length = 0;  ///< Unless 0, the cells are counted after each call of this many.
  std::uint64_t batch = 0;        ///< Unless 0, it is a batch of so many boards.
  std::optional<SparseStart> sparse{};

  /// A plugin and the oldest baselines have only these.
  [[nodiscard]] bool is_one_call_on_one_board() const {
    return call_length == 0 && batch == 0 && !sparse;
  }
  [[nodiscard]] double cell_updates() const;
  /// "64x64, 16384 generations, 1 a call". Baselines hold these, so their text is fixed.
  [[nodiscard]] std::string call() const;
};

/// In order of severity. A comparison gets the most severe verdict of any of its rows.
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

/// Whether each of a side's kernels can run here.
using KernelSupport = std::map<std::string, bool>;

/// The only kernel of a plugin. It is compared with each kernel of a build.
inline const std::string plugin_kernel = "plugin";

/// A row for each workload of the `wanted` kernels, or else of all but the references.
/// Those that only one side can run have their verdict already.
Rows plan_rows(const KernelSupport& old_kernels, const KernelSupport& new_kernels,
               const std::vector<std::string>& wanted);

/// The chance that any interval in a table is wrong.
inline constexpr double table_risk = 0.01;

enum class Measure { time, instructions };

/// Prints rows that all have their verdicts, as Markdown. `limit` is on NEW's cost over OLD's.
/// Nothing passes unless something was compared.
cli::ExitStatus print_table(const std::string& old_name, const std::string& new_name,
                            Measure measure, double limit, const Rows& rows);

}  // namespace lanelife::compare
