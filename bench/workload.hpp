// What is timed. suite.cpp lists the workloads.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <lanelife/edges.hpp>
#include <lanelife/geometry.hpp>
#include <lanelife/plugin.hpp>
#include <lanelife/rule.hpp>

namespace lanelife::bench {

class Stepper;
struct Workload;

/// Whatever steps the board: one of our kernels, a plugin or another program.
struct Subject {
  std::string name;
  std::function<std::unique_ptr<Stepper>(const Workload&)> make;
  bool has_gate_limit = false;  ///< Then `name` is a kernel's.
  int boards = 1;               ///< How many copies of the board it holds.
};

/// One run makes `calls()` calls on a fresh soup.
struct Workload {
  std::string section;  ///< The heading of its table.
  Subject subject;
  Size size;
  Edges edges{};
  std::int64_t generations = 256;  ///< In a call.
  int threads = 1;
  bool callers_memory = false;  ///< A view of a std::vector, not a Board.
  /// A function, since one rule has to be searched for.
  std::function<Rule()> rule = [] { return Rule(); };
  std::string rule_name{};  ///< Empty for Life.
  /// If not 0, runs alternate with those of Life on a torus, with this many generations in a call.
  std::int64_t life_generations = 0;

  [[nodiscard]] std::int64_t cells() const { return size.width * size.height; }
  /// Enough to be worth timing, and few enough that the soup stays busy.
  [[nodiscard]] std::int64_t calls() const;
  /// "avx2/1024x1024/torus/generations:256/threads:1", and then perhaps "/rule:seeds".
  [[nodiscard]] std::string name() const;
};

struct SuiteOptions {
  const verify::Plugin* plugin = nullptr;  ///< Then only it and the default kernel are timed.
  bool full = false;                       ///< Every kernel gets the boards that the default does.
  int cores = 1;
};

/// The kernels that can run here and are not references, the fastest first.
std::vector<std::string> fast_kernels();
/// The default, unless that is a reference, which would take hours over the large boards.
std::string main_kernel();

std::vector<Workload> suite(const SuiteOptions& options);

}  // namespace lanelife::bench
