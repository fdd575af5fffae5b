// Checks a workload against a known answer, and then times it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "bench/measure/known_answer.hpp"
#include "bench/measure/machine.hpp"
#include "bench/report/report.hpp"
#include "bench/workloads/suite.hpp"

namespace lanelife::bench {

/// A workload that has passed its check, and the best of its runs so far.
class Measurement {
 public:
  /// Throws Skipped if it cannot run here or in `memory` bytes, and another error if it is wrong.
  Measurement(const Workload& work, std::uint64_t memory);

  /// Times one run on a fresh soup and returns its seconds. Then it times whatever the run is
  /// compared with, so that both see the same clock speed and the same load on the machine.
  double run();
  /// Nine runs, or as many as fit in two seconds. A comparison with Life gets half a second.
  [[nodiscard]] bool has_enough_runs() const;
  void forget_runs();

  [[nodiscard]] Figures figures() const;

 private:
  struct Runs {
    std::uint64_t count = 0;
    double seconds = 0;
    double other_seconds = 0;        ///< Filling boards, and separate runs.
    double preparation_seconds = 0;  ///< In all.
    Figures best;
  };

  void load_soup(Driver& driver) const;
  /// The time of independent one-thread runs, all at once: the best that threads could do.
  [[nodiscard]] double run_separately();

  Workload work_;
  MemoryMeter memory_;
  std::unique_ptr<Driver> driver_;
  std::vector<std::unique_ptr<Driver>> separate_;  // One for each thread, if there are several.
  std::unique_ptr<Driver> life_;
  std::optional<LogicMeter> logic_;
  Runs runs_;
};

}  // namespace lanelife::bench
