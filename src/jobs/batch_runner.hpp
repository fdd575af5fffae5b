// Computes the results of a job, a chunk of boards at a time, in memory that does not grow.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <lanelife/batch.hpp>

#include "jobs/batch_source.hpp"

namespace lanelife::jobs {

struct BatchRule {
  explicit BatchRule(const RuleString& given);

  Rule rule;
  Edges edges;
  std::string name;  ///< With a suffix unless the edges are those of a plain torus.
};

/// Runs each of the boards from `first` under each rule. Results go by board, then by rule.
struct BatchJob {
  Size size;
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  std::vector<BatchRule> rules;
  bool settle = false;
  std::uint64_t steps = 0;  ///< The limit, when settling.
  bool keeps_ends = false;  ///< Whether the last boards are wanted.
};

/// Consecutive boards of a job. It borrows the runner's memory, until the runner's next call.
struct BatchChunk {
  std::uint64_t first;  ///< The index of its first board.
  BatchView starts;
  BatchView ends;  ///< By rule, then by board. Only with `keeps_ends`.
  // The results go by board, then by rule. They are small, since there may be many rules.
  std::span<std::uint64_t> populations;
  std::span<Cycle> cycles;  ///< Only when settling. A period of 0 means that the limit was reached.

  [[nodiscard]] std::optional<Cycle> cycle(std::size_t result) const {
    if (cycles.empty() || cycles[result].period == 0) return std::nullopt;
    return cycles[result];
  }
};

/// Statistics of the results so far: one result for each board and rule.
struct BatchTotals {
  struct Record {
    std::uint64_t index = 0;
    std::size_t rule = 0;
    Cycle cycle;
  };

  std::uint64_t results = 0;
  std::uint64_t population = 0;  ///< Of them all.
  std::uint64_t settled = 0;
  /// Counts by the bit width of the transient: 0, 1, 2 to 3, 4 to 7 and so on.
  std::array<std::uint64_t, 65> lifespans{};
  std::map<std::uint64_t, std::uint64_t> periods;  ///< The count of each.
  std::optional<Record> longest_lived;             ///< Of equals, the first to be added.

  void add(const BatchJob& job, const BatchChunk& chunk);
};

class BatchRunner {
 public:
  /// Receives how many of the chunk's results are done. Return false to give up.
  using OnProgress = std::function<bool(std::uint64_t results_done)>;

  /// The rule and edges of `settings` are ignored.
  BatchRunner(std::unique_ptr<BatchSource> source, BatchJob job, EngineOptions settings);

  [[nodiscard]] const BatchJob& job() const { return job_; }
  /// The most boards in a chunk. How a job is cut into chunks changes no result.
  [[nodiscard]] std::size_t capacity() const { return starts_.count(); }

  /// Chunks may have gaps between them, but must come in order. Nothing if `on_progress` gave up.
  std::optional<BatchChunk> compute(std::uint64_t first, std::size_t count,
                                    const OnProgress& on_progress);

  [[nodiscard]] std::string_view kernel() const { return engine_.kernel(); }
  [[nodiscard]] int threads() const { return engine_.threads(); }
  /// Spent on stepping or settling so far.
  [[nodiscard]] double seconds() const { return stepping_.count(); }

 private:
  [[nodiscard]] std::uint64_t bytes_per_board() const;
  [[nodiscard]] std::size_t choose_capacity() const;
  /// For each board in a call to the engine, beyond those of the first rule.
  [[nodiscard]] std::uint64_t bytes_in_call() const;
  [[nodiscard]] std::size_t choose_boards_in_call() const;
  bool evolve(BatchView boards, std::size_t first_rule, std::size_t end_rule,
              const OnProgress& on_progress);

  std::unique_ptr<BatchSource> source_;
  BatchJob job_;
  EngineOptions options_;
  BatchEngine engine_;  // Only ever one, since each has its own threads and working memory.
  Batch starts_;
  std::size_t boards_in_call_;  ///< A multiple of capacity(), since a call may have several rules.
  Batch ends_;
  std::vector<std::uint64_t> populations_;
  std::vector<Cycle> cycles_;
  std::chrono::duration<double> stepping_{};
};

}  // namespace lanelife::jobs
