#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bench/known_answer.hpp"
#include "bench/machine.hpp"
#include "bench/result.hpp"
#include "bench/stepper.hpp"
#include "bench/workload.hpp"

namespace lanelife::bench {

/// Each answer is worked out once, for all the subjects that need it.
class Answers {
 public:
  const KnownAnswer& to(const Workload& work);

 private:
  std::map<std::string, KnownAnswer> known_;
};

/// A workload that has passed its check, and the best of its runs so far.
class Trial {
 public:
  /// Throws Skipped if it cannot run here or in `memory` bytes, and another error if it is wrong.
  Trial(const Workload& work, Answers& answers, std::uint64_t memory);

  /// Times one run on a fresh soup and returns its seconds. Then it runs the yardsticks, so that
  /// they meet the same clock and the same neighbours.
  double run();
  /// Nine runs, or as many as two seconds allow; half a second beside Life.
  [[nodiscard]] bool has_enough_runs() const;
  void forget_runs();

  [[nodiscard]] Figures figures() const;

 private:
  struct Runs {
    std::uint64_t count = 0;
    double seconds = 0;
    double logic_seconds = 0;
    double other_seconds = 0;  ///< Filling boards, and separate runs.
    double best_rate = 0;
    double best_separate_rate = 0;
    double best_life_rate = 0;
    double preparation_seconds = 0;  ///< In all.
  };

  void load_soup(Stepper& stepper) const;
  [[nodiscard]] double run_separately();

  Workload work_;
  const KnownAnswer* answer_;
  MemoryMeter memory_;
  std::unique_ptr<Stepper> stepper_;
  std::vector<std::unique_ptr<Stepper>> separate_;  // One for each thread, if there are several.
  std::unique_ptr<Stepper> life_;
  std::optional<LogicMeter> logic_;
  Runs runs_;
};

}  // namespace lanelife::bench
