// What the machine is and can do. Whatever Linux does not tell is left empty.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "bench/report/report.hpp"

namespace lanelife::bench {

std::string cpu_name();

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
  explicit LogicMeter(std::string_view kernel) : kernel_(kernel) {}

  /// Times one burst, and returns its seconds, which are well under a millisecond.
  double sample();
  /// Gives the bursts a tenth as much time as a run has had.
  void follow(double run_seconds) {
    for (owed_seconds_ += run_seconds / 10; owed_seconds_ > 0;) owed_seconds_ -= sample();
  }

  /// Adds the throughput, the gate limit of so many cores and, if there is a rate, its share.
  [[nodiscard]] Figures with_limit(Figures figures, int cores = 1) const;

 private:
  std::string kernel_;
  double best_ = 0;
  double owed_seconds_ = 0;
};

double seconds_of(auto work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace lanelife::bench
