#include "tools/compare/table.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "patterns.hpp"
#include "tools/common/console.hpp"

namespace lanelife::compare {
namespace {

/// Each takes another path through the engine. They are brief, so that both runs of a pair meet the
/// same noise.
std::vector<Workload> workloads_of(const std::string& kernel) {
  return {{kernel, {4096, 4096}, 3},
          {kernel, {1024, 1024}, 256},
          {.kernel = kernel, .size = {64, 64}, .generations = 16384, .call_length = 1},
          {.kernel = kernel, .size = {1024, 1024}, .generations = 512, .call_length = 1},
          {.kernel = kernel, .size = {256, 256}, .generations = 8192, .call_length = 16},
          {.kernel = kernel, .size = {64, 64}, .generations = 1, .batch = 4096},
          {.kernel = kernel, .size = {25, 25}, .generations = 256, .batch = 1024},
          {.kernel = kernel,
           .size = {1024, 1024},
           .generations = 4096,
           .sparse = SparseStart{"1024x1024 with skipping", ""}},
          {.kernel = kernel,
           .size = {256, 256},
           .generations = 5206,
           .sparse = SparseStart{"acorn on the plane", patterns::acorn}},
          {.kernel = kernel,
           .size = {256, 256},
           .generations = 4096,
           .call_length = 1,
           .sparse = SparseStart{"Gosper's gun on the plane", patterns::gosper_gun}}};
}

bool can_run(const KernelSupport& kernels, const std::string& name) {
  const auto found = kernels.find(kernels.contains(plugin_kernel) ? plugin_kernel : name);
  return found != kernels.end() && found->second;
}

std::set<std::string> kernels_to_compare(const KernelSupport& old_kernels,
                                         const KernelSupport& new_kernels,
                                         const std::vector<std::string>& wanted) {
  std::set<std::string> names;
  for (const KernelSupport* side : {&old_kernels, &new_kernels}) {
    for (const auto& kernel : *side) names.insert(kernel.first);
  }
  if (names.size() > 1) names.erase(plugin_kernel);
  for (const std::string& name : wanted) {
    if (!names.contains(name)) cli::refuse("--kernel: neither side has a kernel '" + name + "'");
  }
  if (!wanted.empty()) return {wanted.begin(), wanted.end()};
  for (const char* reference : {"scalar", "rotate", "table"}) names.erase(reference);
  return names;
}

std::string name_of(Verdict verdict) {
  constexpr std::array names{"skipped", "pass", "inconclusive", "regression", "failure"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::string percent_change(double ratio) {
  const std::string text = fmt::format("{:+.1f}%", 100 * (ratio - 1));
  return text == "-0.0%" ? "+0.0%" : text;
}

std::string figure_cells(const std::optional<Figures>& figures, Measure measure) {
  if (!figures) return measure == Measure::time ? "| | | |" : "| |";
  const auto& [old_value, new_value, ratio, interval, pairs] = *figures;
  if (measure == Measure::instructions) {
    return fmt::format("{:.4f} | {:.4f} | {}", old_value, new_value, percent_change(ratio));
  }
  const auto rate = [](double value) { return fmt::format("{:.{}f}", value, value < 0.1 ? 3 : 1); };
  return fmt::format(
      "{} | {} | {} | {} | {}", rate(old_value), rate(new_value), percent_change(ratio),
      interval ? percent_change(interval->low) + " to " + percent_change(interval->high) : "",
      pairs);
}

std::string verdict_cell(const Row& row) {
  std::string cell = name_of(*row.verdict);
  if (row.verdict >= Verdict::regressed) cell = "**" + cell + "**";
  if (!row.remark.empty()) cell += ": " + row.remark;
  std::ranges::replace(cell, '|', '/');  // A side's own message must not end the cell.
  return cell;
}

}  // namespace

double Workload::cell_updates() const {
  return static_cast<double>(size.width * size.height * generations *
                             std::max<std::uint64_t>(batch, 1));
}

std::string Workload::call() const {
  return fmt::format(
      "{}{}, {} generation{}{}", batch != 0 ? fmt::format("{} boards of ", batch) : "",
      sparse ? std::string(sparse->name) : to_string(size), generations,
      generations == 1 ? "" : "s", call_length != 0 ? fmt::format(", {} a call", call_length) : "");
}

Rows plan_rows(const KernelSupport& old_kernels, const KernelSupport& new_kernels,
               const std::vector<std::string>& wanted) {
  Rows rows;
  for (const std::string& name : kernels_to_compare(old_kernels, new_kernels, wanted)) {
    const bool in_old = can_run(old_kernels, name);
    const bool in_new = can_run(new_kernels, name);
    const bool against_plugin =
        old_kernels.contains(plugin_kernel) || new_kernels.contains(plugin_kernel);
    for (const Workload& workload : workloads_of(name)) {
      if (against_plugin && !workload.is_one_call_on_one_board()) continue;
      Row& row = rows.emplace_back(Row{workload});
      if (in_old && in_new) continue;
      if (in_old == in_new || against_plugin) {
        row.conclude(wanted.empty() ? Verdict::skipped : Verdict::inconclusive, "cannot run here");
      } else {
        row.conclude(Verdict::inconclusive, in_old ? "only in OLD" : "only in NEW");
      }
    }
  }
  return rows;
}

cli::ExitStatus print_table(const std::string& old_name, const std::string& new_name,
                            Measure measure, double limit, const Rows& rows) {
  Verdict worst = Verdict::skipped;
  for (const Row& row : rows) worst = std::max(worst, *row.verdict);
  if (worst == Verdict::skipped) worst = Verdict::inconclusive;
  const bool timed = measure == Measure::time;
  std::string text =
      fmt::format("### `{}` against `{}`: {}\n\n", new_name, old_name, name_of(worst));
  text += timed ? "| Kernel | Call | Old | New | Time | Interval | Pairs | Verdict |\n"
                  "|---|---|--:|--:|--:|--:|--:|---|\n"
                : "| Kernel | Call | Old | New | Change | Verdict |\n"
                  "|---|---|--:|--:|--:|---|\n";
  for (const Row& row : rows) {
    text += fmt::format("| {} | {} | {} | {} |\n", row.workload.kernel, row.workload.call(),
                        figure_cells(row.figures, measure), verdict_cell(row));
  }
  text += timed ? fmt::format(
                      "\nOld and New are billions of cell updates a second. Time is the median "
                      "change in a pair of runs, and all intervals hold with {:g}% confidence.",
                      100 * (1 - table_risk))
                : "\nOld and New are instructions per cell update, counted under valgrind.";
  cli::print(text + " The limit is " + percent_change(limit) + ".\n");
  if (worst == Verdict::passed) return cli::ExitStatus::done;
  return worst >= Verdict::regressed ? cli::ExitStatus::check_failed : cli::ExitStatus::undecided;
}

}  // namespace lanelife::compare
