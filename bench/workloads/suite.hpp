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
#include <lanelife/plugin.hpp>
#include <lanelife/rule.hpp>

#include "bench/report/report.hpp"
#include "tools/common/process.hpp"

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

struct SuiteOptions {
  const verify::Plugin* plugin = nullptr;  ///< Then only it and the default kernel are timed.
  bool full = false;                       ///< Every kernel gets the boards that the default does.
  int cores = 1;

  /// For the tables that only the default kernel gets, unless `full`.
  [[nodiscard]] std::vector<std::string> main_kernels() const;
};

/// The kernels that can run here and are not references, the fastest first.
std::vector<std::string> fast_kernels();
/// The default kernel, unless that is a reference, which would take hours over the large boards.
std::string default_fast_kernel();

std::vector<Workload> suite(const SuiteOptions& options);

/// The time of a whole command that prints `answer`, or nothing if the program is not installed.
std::optional<double> command_seconds(const process::TemporaryFolder& folder,
                                      const std::vector<std::string>& words,
                                      const std::string& answer);
/// The same, for the `lanelife` beside this program. Throws Skipped if there is none.
double lanelife_seconds(const process::TemporaryFolder& folder, std::vector<std::string> arguments,
                        const std::string& answer);

Implementation kernel_implementation(std::string_view name);
Implementation plugin_implementation(const verify::Plugin& plugin);
/// Golly's QuickLife, through the program bgolly.
Implementation golly_implementation();

/// Calls `run`, which returns the seconds that it timed, until the benchmark has had its time.
using Repeat = std::function<void(const std::function<double()>& run)>;

struct Benchmark {
  std::string name;  ///< "effective/acorn/plane/generations:5206"
  std::string_view section;
  std::function<Figures(const Repeat&)> measure;  ///< Throws if a result is wrong.
  bool once = false;  ///< It chooses its own number of runs, so Repeat makes one call.
};

/// The headline figures, whose runs all take turns.
std::vector<Benchmark> summary_suite(const SuiteOptions& options);
/// Two ways to the same result, in alternate runs: skipping against none, lanelife against Golly,
/// settling against stepping, and batches against single boards or the gate limit.
std::vector<Benchmark> paired_suite(const SuiteOptions& options);
/// Rate against length of call, and what a caller does between calls.
std::vector<Benchmark> calls_suite(const SuiteOptions& options);

}  // namespace lanelife::bench
