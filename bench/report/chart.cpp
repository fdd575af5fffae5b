#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include <lanelife/error.hpp>

#include "bench/report/report.hpp"
#include "tools/common/quoting.hpp"

namespace lanelife::bench {
namespace {

// There is no background, and every colour is a middle tone that shows on both white and black.
constexpr const char* ink = "#7a828d";
constexpr std::array colours{"#2f81f7", "#d9640d", "#1a9a6c", "#b05fd6", "#d6456b"};

constexpr int page_width = 915;
constexpr int page_height = 470;
constexpr double plot_top = 84;
constexpr double plot_bottom = 392;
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

std::vector<Series> series_in(const Results& results) {
  std::vector<Series> all;
  for (const Result& row : results.rows) {
    const auto panel = std::ranges::find(panel_sections, row.section);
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

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, Attributes attributes,
                           Attributes style = {}) {
  pugi::xml_node element = parent.append_child(name);
  for (const Attributes& list : {attributes, style}) {
    for (const auto& [key, value] : list) element.append_attribute(key) = value.c_str();
  }
  return element;
}

std::string pixels(double value) { return fmt::format("{:.1f}", value); }

void draw_text(pugi::xml_node svg, double x, double y, std::string_view text,
               Attributes style = {}) {
  add_element(svg, "text", {{"x", pixels(x)}, {"y", pixels(y)}}, style).text() =
      cli::xml_text(text).c_str();
}

/// A horizontal line across one panel.
void draw_level(pugi::xml_node svg, double left, double y, const char* colour,
                Attributes style = {}) {
  const std::string path = fmt::format("M{} {}h{}", left, pixels(y), panel_width);
  add_element(svg, "path", {{"d", path}, {"stroke", colour}}, style);
}

/// Lines at 1, 2, 5, 10 and so on.
void draw_grid(pugi::xml_node svg, const Scale& y) {
  for (int power = static_cast<int>(std::log10(y.low)); std::pow(10, power) < y.high; ++power) {
    for (const int digit : {1, 2, 5}) {
      const double rate = digit * std::pow(10, power);
      if (rate < y.low || rate > y.high) continue;
      draw_text(svg, panel_lefts[0] - 8, y(rate) + 4, fmt::format("{:g} G", rate / 1e9),
                {{"text-anchor", "end"}});
      for (const double left : panel_lefts)
        draw_level(svg, left, y(rate), ink, {{"opacity", ".25"}});
    }
  }
}

void draw_curve(pugi::xml_node svg, const std::map<double, double>& rates, const Scale& x,
                const Scale& y, const char* colour) {
  std::string points;
  for (const auto& [side, rate] : rates) points += pixels(x(side)) + "," + pixels(y(rate)) + " ";
  add_element(svg, "polyline",
              {{"points", points}, {"fill", "none"}, {"stroke", colour}, {"stroke-width", "2.2"}});
  for (const auto& [side, rate] : rates) {
    add_element(svg, "circle",
                {{"cx", pixels(x(side))}, {"cy", pixels(y(rate))}, {"r", "3.5"}, {"fill", colour}});
  }
}

void draw_panel(pugi::xml_node svg, std::size_t index, const std::vector<Series>& all,
                const std::set<double>& sides, const Scale& y) {
  const double left = panel_lefts.at(index);
  const Scale x{*sides.begin() / 1.6, *sides.rbegin() * 1.6, left, left + panel_width};
  draw_text(svg, left, plot_top - 12, panel_sections.at(index), {{"font-weight", "bold"}});
  draw_level(svg, left, plot_bottom, ink);
  for (const double side : sides) {
    draw_text(svg, x(side), plot_bottom + 18, fmt::format("{:.0f}²", side),
              {{"text-anchor", "middle"}});
    const double kibibytes = side * side / 8192;
    draw_text(svg, x(side), plot_bottom + 34,
              kibibytes < 1024 ? fmt::format("{:g} KiB", kibibytes)
                               : fmt::format("{:g} MiB", kibibytes / 1024),
              {{"text-anchor", "middle"}, {"font-size", "11"}});
  }
  draw_text(svg, left + panel_width / 2, plot_bottom + 58, "Board", {{"text-anchor", "middle"}});
  for (std::size_t i = 0; i < all.size(); ++i) {
    const char* colour = colours.at(i % colours.size());
    if (all[i].limit > 0) {
      draw_level(svg, left, y(all[i].limit), colour, {{"stroke-dasharray", "6 4"}});
    }
    draw_curve(svg, all[i].rates.at(index), x, y, colour);
  }
}

/// Each name stands beside its limit, or its last point, unless another is in the way.
void draw_legend(pugi::xml_node svg, const std::vector<Series>& all, const Scale& y) {
  std::multimap<double, std::size_t> by_height;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto& rates = all[i].rates[1].empty() ? all[i].rates[0] : all[i].rates[1];
    by_height.emplace(y(all[i].limit > 0 ? all[i].limit : rates.rbegin()->second) + 4, i);
  }
  double free_from = 0;
  for (const auto& [wanted, i] : by_height) {
    const double at = std::max(wanted, free_from);
    const std::string limit = all[i].limit > 0 ? fmt::format(" {:.0f} G", all[i].limit / 1e9) : "";
    draw_text(svg, panel_lefts[1] + panel_width + 8, at, all[i].name + limit,
              {{"fill", colours.at(i % colours.size())}, {"font-weight", "bold"}});
    free_from = at + 15;
  }
}

/// `subject` goes under the title, and each line of `key` under the panels.
std::string draw_chart(const std::vector<Series>& all, const std::string& subject,
                       const std::vector<std::string>& key = {}) {
  if (all.empty()) {
    throw Error(ErrorCode::invalid_argument,
                "nothing to chart: the results have no kernel's rate on a round board, outside the "
                "summary");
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
  const Scale y{*rates.begin() / 1.6, *rates.rbegin() * 1.6, plot_bottom, plot_top};

  constexpr int line_height = 17;
  const std::size_t height = page_height + line_height * key.size();
  pugi::xml_document document;
  const pugi::xml_node svg = add_element(document.root(), "svg",
                                         {{"xmlns", "http://www.w3.org/2000/svg"},
                                          {"width", std::to_string(page_width)},
                                          {"height", std::to_string(height)},
                                          {"viewBox", fmt::format("0 0 {} {}", page_width, height)},
                                          {"font-family", "Helvetica, Arial, sans-serif"},
                                          {"font-size", "13"},
                                          {"fill", ink}});
  draw_text(svg, 12, 22, "Cell updates a second on one core",
            {{"font-size", "17"}, {"font-weight", "bold"}});
  draw_text(svg, 12, 42, subject + ". Dashed lines are the gate limits.");
  draw_grid(svg, y);
  for (std::size_t index = 0; index < panel_sections.size(); ++index) {
    draw_panel(svg, index, all, sides, y);
  }
  draw_legend(svg, all, y);
  for (std::size_t i = 0; i < key.size(); ++i)
    draw_text(svg, 12, static_cast<double>(page_height + line_height * i + 4), key[i]);

  std::ostringstream text;
  document.save(text, "", pugi::format_indent | pugi::format_no_declaration);
  return text.str();
}

}  // namespace

std::string chart(const Results& results) { return draw_chart(series_in(results), results.cpu); }

std::string comparison_chart(std::span<const Results> all) {
  std::vector<Series> lines;
  std::vector<std::string> key;
  for (std::size_t i = 0; i < all.size(); ++i) {
    key.push_back(letter_of(i) + ": " + all[i].file + ", " + all[i].cpu);
    for (Series& series : series_in(all[i])) {
      if (series.name != all[i].kernel && series.name != plugin_name) continue;
      series.name = letter_of(i) + " " + series.name;
      lines.push_back(std::move(series));
    }
  }
  return draw_chart(lines, "The default kernel of each", key);
}

}  // namespace lanelife::bench
