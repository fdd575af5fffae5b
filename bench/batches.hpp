// The table of batches.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <lanelife/batch.hpp>

#include "bench/machine.hpp"
#include "bench/result.hpp"

namespace lanelife::bench {

/// Soups on a torus under Life, on one thread.
struct BatchWorkload {
  std::string kernel;
  Size size;
  std::size_t count;
  bool settles = false;  ///< Or else steps 256 generations.

  /// "batch/avx2/25x25/step/boards:4096"
  [[nodiscard]] std::string name() const;
};

/// For the two fastest kernels.
std::vector<BatchWorkload> batch_suite();

/// A workload that has passed its check, and the best of its runs so far.
class BatchTrial {
 public:
  /// Throws if a sample of the boards does not end as `scalar` has it.
  explicit BatchTrial(const BatchWorkload& work);

  /// Times one run and returns its seconds. Then it runs the yardstick.
  double run();
  [[nodiscard]] Figures figures() const;

 private:
  void check();

  BatchWorkload work_;
  BatchEngine engine_;
  Batch batch_;
  LogicMeter logic_;
  int runs_ = 0;
  double best_rate_ = 0;  ///< Both in boards a second.
  double best_rate_alone_ = 0;
};

}  // namespace lanelife::bench
