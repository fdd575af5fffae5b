#include "bench/measure/known_answer.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <functional>

#include <lanelife/edit.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/soup.hpp>

namespace lanelife::bench {
namespace {

// Primes, so that a misplaced word, vector or block does not land on a copy of itself.
Size motif_size(const Edges& edges) {
  if (edges == Edges::sphere()) return {89, 89};  // It joins rows to columns.
  // Whether a Klein bottle shifts depends on a side being even, which a cut must not change.
  if (edges.kind() == Edges::Kind::klein_bottle && edges.shift() != 0) return {2 * 89, 2 * 97};
  return {89, 97};
}

struct Axis {
  std::int64_t length;
  std::int64_t period;
  std::int64_t margin;

  /// How much of the board the reduced one leaves out.
  [[nodiscard]] std::int64_t cut() const {
    return std::max<std::int64_t>(0, length - 2 * margin - period) / period * period;
  }

  [[nodiscard]] std::int64_t in_reduced(std::int64_t position) const {
    if (position < margin) return position;
    return position < margin + cut() ? margin + (position - margin) % period : position - cut();
  }
};

Size reduced_size(Size size, Size motif, std::int64_t margin) {
  return {size.width - Axis{size.width, motif.width, margin}.cut(),
          size.height - Axis{size.height, motif.height, margin}.cut()};
}

/// Rows of `width` cells, in which column x is column `source(x)` of `narrow`.
Board widened(ConstBoardView narrow, std::int64_t width,
              const std::function<std::int64_t(std::int64_t)>& source) {
  Board wide({width, narrow.height()});
  for (std::int64_t x = 0, run = 0; x < width; x += run) {
    for (run = 1; x + run < width && source(x + run) == source(x) + run;) ++run;
    paste(cropped(narrow, Box::at({source(x), 0}, {run, narrow.height()})), wide, {x, 0});
  }
  return wide;
}

}  // namespace

KnownAnswer::KnownAnswer(Size size, Edges edges, std::int64_t generations, const Rule& rule)
    : size_(size),
      margin_(generations + std::abs(edges.shift())),
      motif_(soup(motif_size(edges))),
      reduced_(reduced_size(size, motif_.size(), margin_)) {
  fill_start(reduced_);
  Engine({.rule = rule, .edges = edges, .kernel = "scalar"}).step(reduced_, generations);
}

void KnownAnswer::fill_start(BoardView board) const {
  const Board rows =
      widened(motif_, board.width(), [&](std::int64_t x) { return x % motif_.width(); });
  for (std::int64_t y = 0; y < board.height(); ++y) {
    std::copy_n(rows.row(y % motif_.height()), rows.stride(), board.row(y));
  }
}

std::optional<Point> KnownAnswer::first_wrong_cell(ConstBoardView result) const {
  const Axis across{size_.width, motif_.width(), margin_};
  const Axis down{size_.height, motif_.height(), margin_};
  const Board rows =
      widened(reduced_, size_.width, [&](std::int64_t x) { return across.in_reduced(x); });
  for (std::int64_t y = 0; y < size_.height; ++y) {
    const std::uint64_t* row = rows.row(down.in_reduced(y));
    const auto [expected, actual] = std::mismatch(row, row + rows.stride(), result.row(y));
    // Bits past the width count too: they started as zeros, and must stay so.
    if (expected != row + rows.stride()) {
      return Point{64 * (expected - row) + std::countr_zero(*expected ^ *actual), y};
    }
  }
  return std::nullopt;
}

}  // namespace lanelife::bench
