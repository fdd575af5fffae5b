// Measures the machine, checks a workload against a known answer, and then times it.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/batch.hpp>
#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/rule.hpp>

#include "bench/measure/workload.hpp"
#include "bench/report/report.hpp"

namespace lanelife::bench {

// What the machine is and can do. Whatever Linux does not tell is left empty.

/// The kernels that can run here and are not references, the fastest first.
std::vector<std::string> fast_kernels();
/// The default kernel, unless that is a reference, which would take hours over the large boards.
std::string default_fast_kernel();

/// The bytes that can be allocated now.
std::uint64_t available_memory();

/// How far the process's resident memory has risen since this was made.
class MemoryMeter {
 public:
  MemoryMeter();

  void forget_peak();
  [[nodiscard]] std::optional<std::uint64_t> peak() const;

 private:
  std::optional<std::uint64_t> start_;
};

/// The best logic throughput seen in short bursts with one kernel's instruction set.
class LogicMeter {
 public:
  /// With no `gates`, the limit is that of the fewest known for the kernel's instruction set.
  explicit LogicMeter(std::string_view kernel, double gates = 0) : kernel_(kernel), gates_(gates) {}

  /// Times one burst, and returns its seconds, which are well under a millisecond.
  double sample();
  /// Gives the bursts a tenth as much time as a run has had, up to a tenth of a second. The first
  /// runs get one each regardless, or a single interrupted burst could use up all of their time.
  void follow(double run_seconds) {
    owed_seconds_ += std::min(run_seconds, 1.0) / 10;
    if (++runs_ <= 9) owed_seconds_ -= sample();
    while (owed_seconds_ > 0) owed_seconds_ -= sample();
  }

  /// Adds the throughput, the gate limit of so many cores and, if there is a rate, its share.
  [[nodiscard]] Figures with_limit(Figures figures, int cores = 1) const;

 private:
  std::string kernel_;
  double gates_;
  double best_ = 0;
  double owed_seconds_ = 0;
  std::uint64_t runs_ = 0;
};

/// The same small piece of Life, timed between the runs of every benchmark. If its rate falls, the
/// machine was disturbed. The logic loop does not show that: it needs no loads, stores or cache,
/// which are what a busy sibling thread takes.
class Control {
 public:
  Control();

  /// Takes a sample, unless one was taken a moment ago.
  void follow();
  void sample();
  /// The median. There must be a sample.
  [[nodiscard]] double rate() const;

 private:
  Engine engine_;
  Board board_{{512, 512}};
  std::vector<double> rates_;
  std::chrono::steady_clock::time_point sampled_at_;
};

/// Unless there are under three runs, adds "spread": how far the median run's rate is below the
/// best.
void add_spread(Figures& figures, std::vector<double> seconds);

double seconds_of(auto work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Checks every cell of a board that is far too large for `scalar` to step.
///
/// The start repeats one random motif. In g generations a cell feels nothing from over g cells
/// away, so the result repeats too, except within g cells of the sides. Cutting whole periods out
/// of the middle of each axis therefore leaves a small board that holds all of the answer:
///
///   full    | g |  period  |  period  |  period  | rest | g |
///   reduced | g |  period  | rest | g |
///
/// Edges that are joined with a twist keep the period. A shift widens the margin g by its length.
class KnownAnswer {
 public:
  KnownAnswer(Size size, Edges edges, std::int64_t generations, const Rule& rule = {});

  void fill_start(BoardView board) const;
  [[nodiscard]] std::optional<Point> first_wrong_cell(ConstBoardView result) const;

 private:
  Size size_;
  std::int64_t margin_;
  Board motif_;
  Board reduced_;
};

/// Throws unless nine boards of the batch, which began as soups, are what `step` makes of those
/// soups. It returns false if something else is wrong.
void check_sample(BatchView batch, const std::function<bool(Board&, std::size_t index)>& step);

/// A workload that has passed its check, and the best of its runs so far.
class Measurement {
 public:
  /// Throws Skipped if it cannot run here or in `memory` bytes, and another error if it is wrong.
  Measurement(const Workload& work, std::uint64_t memory);

  /// Times one run on a fresh soup and returns its seconds. Then it times whatever the run is
  /// compared with, so that both see the same clock speed and the same load on the machine.
  double run();
  /// Nine runs, or as many as fit in a third of a second.
  [[nodiscard]] bool has_enough_runs() const;
  void forget_runs();

  [[nodiscard]] Figures figures() const;

 private:
  struct Runs {
    std::vector<double> seconds{};
    double other_seconds = 0;        ///< Filling boards, and separate runs.
    double preparation_seconds = 0;  ///< In all.
    Figures best;
  };

  /// Another workload, which takes turns with this one and gives its best rate as `figure`.
  struct Comparison {
    const char* figure;
    double updates;
    std::unique_ptr<Driver> driver;
  };

  void compare_with(const Workload& other, const char* figure);
  void load_soup(Driver& driver) const;
  /// The time of independent one-thread runs, all at once: the best that threads could do.
  [[nodiscard]] double run_separately();

  Workload work_;
  MemoryMeter memory_;
  std::unique_ptr<Driver> driver_;
  std::vector<std::unique_ptr<Driver>> separate_;  // One for each thread, if there are several.
  std::vector<Comparison> comparisons_;
  /// The time of the check, if that was long enough to stand as the first run.
  std::optional<double> long_check_;
  std::optional<LogicMeter> logic_;
  Runs runs_;
};

}  // namespace lanelife::bench
