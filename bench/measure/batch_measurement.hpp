// Checks a sample of a batch against `scalar`, and then times the batch.
#pragma once

#include <lanelife/batch.hpp>

#include "bench/measure/machine.hpp"
#include "bench/report/report.hpp"
#include "bench/workloads/suite.hpp"

namespace lanelife::bench {

/// A workload that has passed its check, and the best of its runs so far.
class BatchMeasurement {
 public:
  /// Throws if a sample of the boards does not end as `scalar` has it.
  explicit BatchMeasurement(const BatchWorkload& work);

  /// Times one run and returns its seconds. Then it times what the run is compared with.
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
