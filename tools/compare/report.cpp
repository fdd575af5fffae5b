#include "tools/compare/report.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "tools/compare/timing.hpp"

namespace lanelife::compare {
namespace {

Verdict overall(const Rows& rows) {
  Verdict worst = Verdict::skipped;
  for (const Row& row : rows) worst = std::max(worst, *row.verdict);
  return worst == Verdict::skipped ? Verdict::inconclusive : worst;
}

std::string name_of(Verdict verdict) {
  constexpr std::array names{"skipped", "pass", "inconclusive", "regression", "failure"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::string change(double ratio) {
  const std::string text = fmt::format("{:+.1f}%", 100 * (ratio - 1));
  return text == "-0.0%" ? "+0.0%" : text;
}

std::string figure_cells(const std::optional<Figures>& figures, Measure measure) {
  if (!figures) return measure == Measure::time ? "| | | |" : "| |";
  const auto& [old_value, new_value, ratio, interval, pairs] = *figures;
  if (measure == Measure::instructions) {
    return fmt::format("{:.4f} | {:.4f} | {}", old_value, new_value, change(ratio));
  }
  return fmt::format("{:.1f} | {:.1f} | {} | {} | {}", old_value, new_value, change(ratio),
                     interval ? change(interval->low) + " to " + change(interval->high) : "",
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

std::string markdown(const Report& report) {
  const bool timed = report.measure == Measure::time;
  std::string text = fmt::format("### `{}` against `{}`: {}\n\n", report.new_name, report.old_name,
                                 name_of(overall(report.rows)));
  text += timed ? "| Kernel | Call | Old | New | Time | Interval | Pairs | Verdict |\n"
                  "|---|---|--:|--:|--:|--:|--:|---|\n"
                : "| Kernel | Call | Old | New | Change | Verdict |\n"
                  "|---|---|--:|--:|--:|---|\n";
  for (const Row& row : report.rows) {
    text += fmt::format("| {} | {} | {} | {} |\n", row.workload.kernel, row.workload.call(),
                        figure_cells(row.figures, report.measure), verdict_cell(row));
  }
  text += timed ? fmt::format(
                      "\nOld and New are billions of cell updates a second. Time is the median "
                      "change in a pair of runs, and all intervals hold with {:g}% confidence.",
                      100 * (1 - table_risk))
                : "\nOld and New are instructions per cell update, counted under valgrind.";
  return text + " The limit is " + change(report.limit) + ".\n";
}

cli::ExitStatus exit_status(const Rows& rows) {
  const Verdict verdict = overall(rows);
  if (verdict == Verdict::passed) return cli::ExitStatus::done;
  return verdict == Verdict::inconclusive ? cli::ExitStatus::undecided
                                          : cli::ExitStatus::check_failed;
}

}  // namespace lanelife::compare
