#include "analysis/objects/apgcode.hpp"

#include <string_view>
#include <tuple>
#include <utility>

#include <lanelife/error.hpp>

#include "runtime/memory.hpp"

namespace lanelife::objects {
namespace {

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int strip_rows = 5;

// Catagolue's limits for a phase: of its box with a border of one cell, and of its text.
constexpr std::uint64_t catagolue_area = 40'000;
constexpr std::size_t catagolue_length = 1280;
/// Beyond this, the blanks alone could take hundreds of megabytes.
constexpr std::uint64_t greatest_area = std::uint64_t{1} << 32;
/// Of the cells in all phases. Only a collection of oscillators with unlike periods has more.
constexpr std::uint64_t most_cells_to_try = 1 << 24;

Point oriented(Point cell, int orientation) {
  if ((orientation & 1) != 0) cell.x = -cell.x;
  if ((orientation & 2) != 0) cell.y = -cell.y;
  return (orientation & 4) != 0 ? Point{cell.y, cell.x} : cell;
}

bool is_unchanged_by(const Rule& rule, int orientation) {
  for (int neighbourhood = 0; neighbourhood < 512; ++neighbourhood) {
    int image = 0;
    for (int bit = 0; bit < 9; ++bit) {
      const Point to = oriented({bit % 3 - 1, bit / 3 - 1}, orientation);
      image |= (neighbourhood >> bit & 1) << ((to.y + 1) * 3 + to.x + 1);
    }
    if (rule.table()[neighbourhood] != rule.table()[image]) return false;
  }
  return true;
}

void append_blanks(std::string& text, std::int64_t count) {
  constexpr int longest_run = 39;
  for (; count > longest_run; count -= longest_run) text += "yz";
  if (count >= 4) {
    text += {'y', digits[count - 4]};
  } else if (count > 0) {
    text += "0wx"[count - 1];
  }
}

std::string strips_of(CellSpan cells, Box box, int orientation) {
  const Point a = oriented(box.corner(), orientation);
  const Point b = oriented({box.right, box.bottom}, orientation);
  const Point corner{std::min(a.x, b.x), std::min(a.y, b.y)};
  std::vector<Point> placed;
  placed.reserve(cells.size());
  for (const Point cell : cells) placed.push_back(oriented(cell, orientation) - corner);
  const auto column_of = [](Point cell) { return std::pair(cell.y / strip_rows, cell.x); };
  std::ranges::sort(placed, {}, column_of);

  std::string text;
  std::int64_t strip = 0;
  std::int64_t x = 0;
  for (auto cell = placed.begin(); cell != placed.end(); ++x) {
    const auto column = column_of(*cell);
    for (; strip < column.first; ++strip, x = 0) text += 'z';
    append_blanks(text, column.second - std::exchange(x, column.second));
    int digit = 0;
    for (; cell != placed.end() && column_of(*cell) == column; ++cell)
      digit |= 1 << cell->y % strip_rows;
    text += digits[digit];
  }
  return text;
}

/// Empty if no phase is within the limits.
std::string best_strips(std::uint64_t period, const ApgcodeWriter::PhaseAt& phase_at,
                        std::span<const int> orientations, std::uint64_t most_area) {
  std::string best;
  for (std::uint64_t time = 0; time < period; ++time) {
    const Cells cells = phase_at(time);
    const Box box = box_around(cells);
    const auto with_border = [](std::int64_t side) { return static_cast<std::uint64_t>(side) + 2; };
    if (runtime::saturating_product(with_border(box.size().width), with_border(box.size().height)) >
        most_area)
      continue;
    for (const int orientation : orientations) {
      std::string text = strips_of(cells, box, orientation);
      if (best.empty() || text.size() < best.size() || (text.size() == best.size() && text < best))
        best = std::move(text);
    }
  }
  return best;
}

}  // namespace

ApgcodeWriter::ApgcodeWriter(const Rule& rule) {
  for (int orientation = 0; orientation < 8; ++orientation) {
    if (is_unchanged_by(rule, orientation)) orientations_.push_back(orientation);
  }
}

Periodic ApgcodeWriter::name(std::uint64_t period, Point displacement, const PhaseAt& phase_at,
                             Limit limit) const {
  const std::uint64_t population = phase_at(0).size();
  if (population == 0) return {"xs0_0"};
  std::string kind = (displacement != Point{} ? "q" : "p") + std::to_string(period);
  if (kind == "p1") kind = "s" + std::to_string(population);

  std::string strips;
  if (runtime::saturating_product(period, population) <= most_cells_to_try) {
    strips = best_strips(period, phase_at, orientations_, catagolue_area);
    if (strips.size() > catagolue_length) strips.clear();
    if (strips.empty() && limit == Limit::none)
      strips = best_strips(period, phase_at, orientations_, greatest_area);
  }
  if (strips.empty() && limit == Limit::none) {
    throw Error(ErrorCode::invalid_argument,
                "the pattern is too large, or its period too long, to write as an apgcode");
  }
  return {strips.empty() ? "ov_" + kind : "x" + kind + "_" + strips, period, displacement};
}

}  // namespace lanelife::objects
