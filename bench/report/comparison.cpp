// Sets the results of several CPUs or builds side by side.
#include <algorithm>

#include <fmt/format.h>

#include <lanelife/error.hpp>

#include "bench/report/report.hpp"
#include "tools/common/quoting.hpp"

namespace lanelife::bench {
namespace {

/// The one figure that stands for a row.
struct Headline {
  double speed;  ///< Higher is better.
  std::string text;
};

std::optional<Headline> headline_of(const Result& row) {
  for (const char* key : {"rate", "rate_256", "effective_rate"}) {
    if (const auto rate = row.figure(key)) return Headline{*rate, giga(rate)};
  }
  if (const auto boards = row.figure("board_rate"))
    return Headline{*boards, fmt::format("{:.0f} boards/s", *boards)};
  if (const auto seconds = row.figure("best_seconds"))
    return Headline{1 / *seconds, fmt::format("{:.2f} ms", *seconds * 1e3)};
  if (const auto logic = row.figure("logic_rate"))
    return Headline{*logic, giga(logic) + " operations/s"};
  if (const auto bytes = row.figure("bandwidth")) return Headline{*bytes, giga(bytes) + "B/s"};
  return std::nullopt;
}

double speed_of(const Result* row) {
  const auto headline = row != nullptr ? headline_of(*row) : std::nullopt;
  return headline ? headline->speed : 0;
}

/// The row's name, with "default" in place of the default kernel.
std::string with_default_unnamed(const Result& row, const std::string& kernel) {
  const std::size_t at = ("/" + row.name + "/").find("/" + kernel + "/");
  return at == std::string::npos ? row.name
                                 : std::string(row.name).replace(at, kernel.size(), "default");
}

/// Without the parts that Google Benchmark appends.
std::string own_name(const std::string& name) {
  return name.substr(0, std::min(name.find("/iterations:"), name.find("/manual_time")));
}

/// Users' text, as Markdown that shows it unchanged.
std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char letter : cli::terminal_text(text)) {
    if (std::string_view("\\`*_[]<>|&").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

/// A workload, and the best of its repetitions in each of the results that has it.
struct SharedRow {
  std::string name;
  std::vector<const Result*> best;
};

std::vector<SharedRow> shared_rows(std::span<const Results> all) {
  std::vector<SharedRow> rows;
  const auto add = [&](const std::string& name, std::size_t column, const Result& result) {
    auto row = std::ranges::find(rows, name, &SharedRow::name);
    if (row == rows.end()) row = rows.insert(row, {name, std::vector<const Result*>(all.size())});
    const Result*& best = row->best[column];
    if (best == nullptr || speed_of(&result) > speed_of(best)) best = &result;
  };
  // CPUs with different default kernels have few names in common.
  const bool defaults_differ = std::ranges::any_of(
      all, [&](const Results& one) { return one.kernel != all.front().kernel; });
  for (std::size_t column = 0; column < all.size(); ++column) {
    for (const Result& result : all[column].rows) {
      if (result.is_spread()) continue;
      if (defaults_differ) add(with_default_unnamed(result, all[column].kernel), column, result);
      add(result.name, column, result);
    }
  }
  std::erase_if(rows, [](const SharedRow& row) {
    return std::ssize(row.best) - std::ranges::count(row.best, nullptr) < 2;
  });
  return rows;
}

std::string cell_text(const Result* row, double first_speed, double best_control) {
  if (row == nullptr) return "";
  const std::optional<Headline> headline = headline_of(*row);
  if (!headline) return markdown_text(row->error.substr(0, row->error.find(':')));
  const std::string ratio =
      first_speed > 0 ? fmt::format(" ({:.2f}×)", headline->speed / first_speed) : "";
  return headline->text + ratio + (row->was_disturbed(best_control) ? ", disturbed" : "");
}

}  // namespace

std::string letter_of(std::size_t index) {
  return index < 26 ? std::string(1, static_cast<char>('A' + index)) : std::to_string(index + 1);
}

std::string comparison_table(std::span<const Results> all) {
  const std::vector<SharedRow> rows = shared_rows(all);
  if (rows.empty())
    throw Error(ErrorCode::invalid_argument, "no two of the results have a workload in common");
  std::string text;
  std::string headings = "| Workload |";
  std::string rule = "|---|";
  for (std::size_t i = 0; i < all.size(); ++i) {
    text += fmt::format("- {}: {}\n", letter_of(i),
                        markdown_text(all[i].file + ", " + all[i].cpu + ", with " + all[i].kernel +
                                      " as its default"));
    headings += fmt::format(" {} |", letter_of(i));
    rule += "--:|";
  }
  text +=
      "- G is 10^9 cell updates a second in the best run. A ratio is of speed, against A.\n"
      "- A workload that only one of them has is left out.\n\n" +
      headings + "\n" + rule + "\n";
  for (const SharedRow& row : rows) {
    text += fmt::format("| {} |", markdown_text(own_name(row.name)));
    for (std::size_t i = 0; i < all.size(); ++i) {
      const double first_speed = i == 0 ? 0 : speed_of(row.best[0]);
      text +=
          fmt::format(" {} |", cell_text(row.best[i], first_speed, best_control_rate(all[i].rows)));
    }
    text += "\n";
  }
  return text;
}

}  // namespace lanelife::bench
