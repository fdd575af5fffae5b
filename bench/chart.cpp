#include "bench/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include <lanelife/error.hpp>

namespace lanelife::bench {
namespace {

// There is no background, and every colour is a middle tone that shows on both white and black.
constexpr std::string_view ink = "#7a828d";
constexpr std::array colours{"#2f81f7", "#d9640d", "#1a9a6c", "#b05fd6", "#d6456b"};

constexpr double page_width = 915;
constexpr double page_height = 470;
constexpr double top = 84;
constexpr double bottom = 392;
constexpr double panel_width = 350;
constexpr std::array panel_lefts{60.0, 434.0};
constexpr std::array panel_sections{section::long_calls, section::short_calls};

/// One kernel's lines.
struct Series {
  std::string name;
  double limit = 0;
  std::array<std::map<double, double>, panel_sections.size()> rates{};  // By the board's side.
};

/// Maps values to pixels, logarithmically.
struct Scale {
  double low, high, from, to;

  double operator()(double value) const {
    return from + (to - from) * std::log(value / low) / std::log(high / low);
  }
};

std::vector<Series> collect(const Results& results) {
  std::vector<Series> all;
  for (const Result& row : results.rows) {
    const auto* panel = std::ranges::find(panel_sections, row.section);
    const double rate = row.figure("rate").value_or(0);
    const double cells = row.figure("cells").value_or(0);
    if (panel == panel_sections.end() || row.is_spread() || rate <= 0 || cells <= 0) continue;

    auto series = std::ranges::find(all, row.name_part(0), &Series::name);
    if (series == all.end()) series = all.insert(series, {row.name_part(0)});
    double& best = series->rates.at(panel - panel_sections.begin())[std::sqrt(cells)];
    best = std::max(best, rate);
    series->limit = std::max(series->limit, row.figure("gate_limit").value_or(0));
  }
  return all;
}

std::string text(double x, double y, std::string_view content, std::string_view style = "") {
  std::string escaped;
  for (const char letter : content) {
    escaped += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : std::string(1, letter);
  }
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, style, escaped);
}

std::string level_line(double left, double y, std::string_view colour, std::string_view style) {
  return fmt::format("<path d='M{} {:.1f}h{}' stroke='{}' {}/>\n", left, y, panel_width, colour,
                     style);
}

/// Lines at 1, 2, 5, 10 and so on.
std::string grid(const Scale& y) {
  std::string svg;
  for (int power = static_cast<int>(std::log10(y.low)); std::pow(10, power) < y.high; ++power) {
    for (const int digit : {1, 2, 5}) {
      const double rate = digit * std::pow(10, power);
      if (rate < y.low || rate > y.high) continue;
      svg += text(panel_lefts[0] - 8, y(rate) + 4, fmt::format("{:g} G", rate / 1e9),
                  "text-anchor='end'");
      for (const double left : panel_lefts) svg += level_line(left, y(rate), ink, "opacity='.25'");
    }
  }
  return svg;
}

std::string curve(const std::map<double, double>& rates, const Scale& x, const Scale& y,
                  std::string_view colour) {
  std::string points;
  std::string dots;
  for (const auto& [side, rate] : rates) {
    points += fmt::format("{:.1f},{:.1f} ", x(side), y(rate));
    dots += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3.5' fill='{}'/>\n", x(side), y(rate),
                        colour);
  }
  return fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='2.2'/>\n{}",
                     points, colour, dots);
}

std::string panel(std::size_t index, const std::vector<Series>& all, const std::set<double>& sides,
                  const Scale& y) {
  const double left = panel_lefts.at(index);
  const Scale x{*sides.begin() / 1.6, *sides.rbegin() * 1.6, left, left + panel_width};
  std::string svg = text(left, top - 12, panel_sections.at(index), "font-weight='bold'");
  svg += level_line(left, bottom, ink, "");
  for (const double side : sides) {
    svg += text(x(side), bottom + 18, fmt::format("{:.0f}²", side), "text-anchor='middle'");
    const double kibibytes = side * side / 8192;
    svg += text(x(side), bottom + 34,
                kibibytes < 1024 ? fmt::format("{:g} KiB", kibibytes)
                                 : fmt::format("{:g} MiB", kibibytes / 1024),
                "text-anchor='middle' font-size='11'");
  }
  svg += text(left + panel_width / 2, bottom + 58, "Board", "text-anchor='middle'");
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::string_view colour = colours.at(i % colours.size());
    if (all[i].limit > 0)
      svg += level_line(left, y(all[i].limit), colour, "stroke-dasharray='6 4'");
    svg += curve(all[i].rates.at(index), x, y, colour);
  }
  return svg;
}

/// Each name stands beside its limit, or its last point, unless another is in the way.
std::string legend(const std::vector<Series>& all, const Scale& y) {
  std::multimap<double, std::size_t> by_height;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto& rates = all[i].rates[1].empty() ? all[i].rates[0] : all[i].rates[1];
    by_height.emplace(y(all[i].limit > 0 ? all[i].limit : rates.rbegin()->second) + 4, i);
  }
  std::string svg;
  double free_from = 0;
  for (const auto& [wanted, i] : by_height) {
    const double at = std::max(wanted, free_from);
    const std::string limit = all[i].limit > 0 ? fmt::format(" {:.0f} G", all[i].limit / 1e9) : "";
    svg += text(panel_lefts[1] + panel_width + 8, at, all[i].name + limit,
                fmt::format("fill='{}' font-weight='bold'", colours.at(i % colours.size())));
    free_from = at + 15;
  }
  return svg;
}

}  // namespace

std::string chart(const Results& results) {
  const std::vector<Series> all = collect(results);
  if (all.empty()) {
    throw Error(ErrorCode::invalid_argument,
                "nothing to chart: the results have no kernel's rate on a round board");
  }
  std::set<double> sides;
  std::set<double> rates;
  for (const Series& series : all) {
    if (series.limit > 0) rates.insert(series.limit);
    for (const auto& points : series.rates) {
      for (const auto& [side, rate] : points) {
        sides.insert(side);
        rates.insert(rate);
      }
    }
  }
  const Scale y{*rates.begin() / 1.6, *rates.rbegin() * 1.6, bottom, top};

  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='Helvetica, Arial, sans-serif' font-size='13' fill='{2}'>\n",
      page_width, page_height, ink);
  svg += text(12, 22, "Cell updates a second on one core", "font-size='17' font-weight='bold'");
  svg += text(12, 42, results.machine.cpu + ". Dashed lines are the gate limits.");
  svg += grid(y);
  for (std::size_t index = 0; index < panel_sections.size(); ++index) {
    svg += panel(index, all, sides, y);
  }
  return svg + legend(all, y) + "</svg>\n";
}

}  // namespace lanelife::bench
