#include "bench/measure/measurement.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <functional>
#include <future>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include <lanelife/bounds.hpp>
#include <lanelife/edit.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/soup.hpp>

#include "runtime/memory.hpp"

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

// On a smaller board the process's own pages would blur the figure.
constexpr std::int64_t least_cells_for_peak_memory = std::int64_t{1} << 28;

// A smaller board stays in the L2 cache.
constexpr std::int64_t least_cells_for_copy = std::int64_t{1} << 24;

/// Reads and writes each of the board's bytes so many times, as a generation does, and spoils its
/// cells. The two halves are copied onto each other, so no more memory is touched than a step
/// touches.
double copy_seconds(BoardView board, std::int64_t times) {
  const std::size_t half = board.stride() * board.height() / 2;
  std::uint64_t* from = board.data();
  std::uint64_t* to = from + half;
  return seconds_of([&] {
    for (std::int64_t i = 0; i < 2 * times; ++i, std::swap(from, to)) std::copy_n(from, half, to);
  });
}

Workload life_workload(const Workload& work) {
  return {.section = work.section,
          .implementation = work.implementation,
          .size = work.size,
          .generations = work.life_generations};
}

Workload round_workload(const Workload& work) {
  return {.section = work.section, .implementation = work.implementation, .size = work.round_size};
}

/// From a rule's spelling to its first generation on a tiny board.
double preparation_seconds(const Rule& rule, const std::string& kernel) {
  const std::string text = to_string(rule);
  Board board({8, 8});
  return seconds_of([&] { Engine({.rule = Rule::parse(text), .kernel = kernel}).step(board); });
}

void skip_unless_it_fits(const Workload& work, std::uint64_t available) {
  const std::uint64_t boards = work.implementation.boards + (work.threads > 1 ? work.threads : 0);
  // A quarter more, for working memory.
  const std::uint64_t needed = boards * work.cells() / 8 * 5 / 4;
  if (needed <= available) return;
  throw Skipped(fmt::format("needs {} of memory, and {} is free", runtime::format_bytes(needed),
                            runtime::format_bytes(available)));
}

/// Each is worked out once, for all the implementations that need it.
const KnownAnswer& answer_for(const Workload& work) {
  static std::map<std::string, KnownAnswer> known;
  const std::int64_t generations = work.generations * work.calls();
  const RuleString rule{work.rule(), Bounds{work.size, work.edges}};
  const std::string key = fmt::format("{} {}", to_string(rule), generations);
  return known.try_emplace(key, work.size, work.edges, generations, rule.rule).first->second;
}

}  // namespace

KnownAnswer::KnownAnswer(Size size, Edges edges, std::int64_t generations, const Rule& rule)
    : size_(size),
      margin_(generations + std::abs(edges.shift())),
      motif_(soup(motif_size(edges))),
      reduced_(reduced_size(size, motif_.size(), margin_)) {
  fill_start(reduced_);
  // `scalar` alone would take a fifth of the suite's time.
  Engine scalar({.rule = rule, .edges = edges, .kernel = "scalar"});
  Engine portable({.rule = rule, .edges = edges, .kernel = "portable", .skip_idle = false});
  for (std::int64_t generation = 0; generation < generations; ++generation) {
    std::optional<Board> expected;
    if (generation % 16 == 0) scalar.step(expected.emplace(reduced_));
    portable.step(reduced_);
    if (expected && *expected != reduced_)
      throw std::runtime_error("portable differs from scalar, so there is no known answer");
  }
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

void check_sample(BatchView batch, const std::function<bool(Board&, std::size_t index)>& step) {
  const std::size_t apart = batch.count() / 8 - 1;  // Odd, so that the sample is in every lane.
  for (std::size_t i = 0; i < batch.count(); i += apart) {
    if (Board board = soup(batch.size(), {.index = i}); !step(board, i) || board != batch[i]) {
      throw std::runtime_error("board " + std::to_string(i) + " differs from scalar's");
    }
  }
}

Measurement::Measurement(const Workload& work, std::uint64_t memory) : work_(work) {
  skip_unless_it_fits(work, memory);
  const KnownAnswer& answer = answer_for(work);
  memory_ = {};  // The answer is not the workload's memory.
  driver_ = work.implementation.make_driver(work);
  driver_->load([&](BoardView board) { answer.fill_start(board); });
  const double check_seconds = driver_->run();
  if (const std::optional<Point> cell = answer.first_wrong_cell(driver_->cells())) {
    throw std::runtime_error("cell " + to_string(*cell) + " differs from the known answer");
  }

  if (work.threads > 1) {
    Workload alone = work;
    alone.threads = 1;
    for (int i = 0; i < work.threads; ++i)
      separate_.push_back(work.implementation.make_driver(alone));
  }
  if (work.life_generations != 0) compare_with(life_workload(work), "life_rate");
  if (work.round_size != Size{}) compare_with(round_workload(work), "round_rate");
  // The check's start is a soup like any other. After a second, touching new memory hardly counts.
  if (check_seconds > 1) long_check_ = check_seconds;
  memory_.forget_peak();
  forget_runs();
}

void Measurement::compare_with(const Workload& other, const char* figure) {
  comparisons_.push_back({figure, other.updates(), other.implementation.make_driver(other)});
}

void Measurement::forget_runs() {
  runs_ = {};
  const std::optional<GateLimit>& limit = work_.implementation.gate_limit;
  if (limit && work_.life_generations == 0) logic_.emplace(limit->kernel, limit->gates);
}

void Measurement::load_soup(Driver& driver) const {
  driver.load([&](BoardView board) { fill_soup(board, {.index = runs_.seconds.size()}); });
}

double Measurement::run() {
  if (!long_check_) runs_.other_seconds += seconds_of([&] { load_soup(*driver_); });
  const double seconds = long_check_ ? *std::exchange(long_check_, std::nullopt) : driver_->run();
  runs_.seconds.push_back(seconds);
  keep_highest(runs_.best, "rate", work_.updates() / seconds);

  if (logic_) logic_->follow(seconds);
  if (work_.against_copy && work_.cells() >= least_cells_for_copy) {
    driver_->load([&](BoardView board) {
      const double copying = copy_seconds(board, work_.calls());
      keep_highest(runs_.best, "copy_rate", work_.updates() / copying);
    });
  }
  for (const Comparison& other : comparisons_) {
    load_soup(*other.driver);
    keep_highest(runs_.best, other.figure, other.updates / other.driver->run());
  }
  if (!work_.rule_name.empty()) {
    runs_.preparation_seconds += preparation_seconds(work_.rule(), work_.implementation.name);
  }
  if (!separate_.empty()) {
    const double apart = run_separately();
    runs_.other_seconds += apart;
    keep_highest(runs_.best, "separate_rate", work_.threads * work_.updates() / apart);
  }
  return seconds;
}

double Measurement::run_separately() {
  for (const auto& driver : separate_) load_soup(*driver);
  std::vector<std::future<double>> others;
  return seconds_of([&] {
    for (std::size_t i = 1; i < separate_.size(); ++i) {
      others.push_back(std::async(std::launch::async, &Driver::run, separate_[i].get()));
    }
    separate_.front()->run();
    for (auto& other : others) std::ignore = other.get();
  });
}

bool Measurement::has_enough_runs() const {
  return runs_.seconds.size() >= 9 || std::accumulate(runs_.seconds.begin(), runs_.seconds.end(),
                                                      runs_.other_seconds) >= 1.0 / 3;
}

Figures Measurement::figures() const {
  const auto cells = static_cast<double>(work_.cells());
  Figures figures = logic_ ? logic_->with_limit(runs_.best, work_.threads) : runs_.best;
  const auto runs = static_cast<double>(runs_.seconds.size());
  figures.insert({{"cells", cells}, {"runs", runs}});
  add_spread(figures, runs_.seconds);
  if (work_.round_size != Size{})
    figures["round_side"] = static_cast<double>(work_.round_size.width);
  if (!work_.rule_name.empty()) {
    figures["preparation_seconds"] = runs_.preparation_seconds / runs;
  }

  const bool holds_one_board = work_.implementation.boards == 1 && separate_.empty();
  if (holds_one_board && work_.cells() >= least_cells_for_peak_memory) {
    if (const auto bytes = memory_.peak()) {
      figures["peak_bits_per_cell"] = static_cast<double>(*bytes) * 8 / cells;
    }
  }
  return figures;
}

}  // namespace lanelife::bench
