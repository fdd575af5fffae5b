// Computes the results of a job, a chunk of boards at a time, in memory that does not grow.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <lanelife/batch.hpp>

#include "tools/cli/batch_job.hpp"
#include "tools/cli/batch_source.hpp"

namespace lanelife::cli {

/// What became of one board under one rule.
struct BatchResult {
  std::uint64_t population = 0;
  std::optional<Cycle> cycle{};
};

/// Consecutive boards of a job. It borrows the runner's memory, until the runner's next call.
struct BatchChunk {
  std::uint64_t first;  ///< The index of its first board.
  BatchView starts;
  BatchView ends;                        ///< By rule, then by board. Only if there is a .npy.
  std::span<const BatchResult> results;  ///< By board, then by rule.
};

class BatchRunner {
 public:
  /// Receives how many of the chunk's results are done. Return false to give up.
  using OnProgress = std::function<bool(std::uint64_t results_done)>;

  /// Opens the input. The arguments must have passed check_together().
  explicit BatchRunner(const BatchArguments& arguments);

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
  void use_rule(std::size_t rule);
  bool evolve(BatchView boards, std::size_t rule, const OnProgress& on_progress);

  BatchSource source_;
  BatchJob job_;
  bool keeps_ends_;
  EngineOptions options_;
  BatchEngine engine_;  // Only ever one, since each has its own threads and working memory.
  Batch starts_;
  Batch ends_;
  std::vector<BatchResult> results_;
  std::chrono::duration<double> stepping_{};
};

}  // namespace lanelife::cli
