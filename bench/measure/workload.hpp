// What is timed. A Workload steps one board, and a Benchmark is any of the rest.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>
#include <lanelife/geometry.hpp>
#include <lanelife/rule.hpp>

#include "bench/report/report.hpp"

namespace lanelife::bench {

/// Thrown for a workload that cannot run here. It is not a failure.
struct Skipped : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Holds the board of one workload, and has an implementation step it. The check of the result and
/// the timed runs both go through it, so that what is timed is what was checked.
class Driver {
 public:
  using Fill = std::function<void(BoardView)>;

  virtual ~Driver() = default;

  virtual void load(const Fill& fill) = 0;
  /// Makes the workload's calls, and returns the seconds that they took.
  virtual double run() = 0;
  [[nodiscard]] virtual ConstBoardView cells() = 0;
};

struct Workload;

/// How to work out a gate limit.
struct GateLimit {
  std::string kernel;  ///< One of ours, with vectors of the same width.
  double gates = 0;    ///< For a vector. 0 is the fewest known.
};

/// An implementation of Life: one of our kernels, a plugin or another program.
struct Implementation {
  std::string name;
  std::function<std::unique_ptr<Driver>(const Workload&)> make_driver;
  std::optional<GateLimit> gate_limit{};  ///< Of a vector kernel, or as a plugin declares.
  int boards = 1;                         ///< How many copies of the board it holds.
};

/// One run makes `calls()` calls on a fresh soup.
struct Workload {
  /// The most in a run. A soup stays active for so long.
  static constexpr std::int64_t busy_generations = 256;

  std::string_view section;  ///< The heading of its table.
  Implementation implementation{};
  Size size{};
  Edges edges{};
  std::int64_t generations = 256;  ///< In a call.
  int threads = 1;
  bool callers_memory = false;  ///< A view of a std::vector, not a Board.
  bool skip_idle = false;
  bool against_copy = false;  ///< If it is large, a copy of its bytes is timed too.
  /// A function, since finding the slowest rule takes time, and a filter may leave it out.
  std::function<Rule()> rule = [] { return Rule(); };
  std::string rule_name{};  ///< Empty for Life.
  /// Unless 0, it is compared with Life on a torus, stepped this many generations in a call.
  std::int64_t life_generations = 0;
  Size round_size{};  ///< Unless empty, it is compared with a torus of this size.

  [[nodiscard]] std::int64_t cells() const { return size.width * size.height; }
  /// The calls in a run: enough to be worth timing, and few enough that the soup stays active.
  [[nodiscard]] std::int64_t calls() const;
  /// Of cells, in a run.
  [[nodiscard]] double updates() const {
    return static_cast<double>(cells() * generations * calls());
  }
  /// "avx2/1024x1024/torus/generations:256/threads:1", and then perhaps "/rule:seeds".
  [[nodiscard]] std::string name() const;
};

/// Calls `run`, which returns the seconds that it timed, until the benchmark has had its time.
using Repeat = std::function<void(const std::function<double()>& run)>;

struct Benchmark {
  std::string name;  ///< "effective/acorn/plane/generations:5206"
  std::string_view section;
  std::function<Figures(const Repeat&)> measure;  ///< Throws if a result is wrong.
  bool once = false;  ///< It chooses its own number of runs, so Repeat makes one call.
};

}  // namespace lanelife::bench
