// One line on standard error that says how far a long job has come.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace lanelife::cli {

/// "25%  2.50M of 10.0M boards  500k/s  0:15 left"
std::string progress_text(std::uint64_t done, std::uint64_t total, std::string_view unit,
                          double seconds);

/// Silent unless standard error is a terminal, and for a job that ends at once. It wipes itself
/// when it is destroyed, so let that happen before printing anything else.
class ProgressLine {
 public:
  /// `unit` is a plural, such as "boards". The clock starts here.
  ProgressLine(std::uint64_t total, std::string unit);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  [[nodiscard]] bool shown() const { return on_terminal_; }

  /// Cheap to call often: it draws at most five times a second.
  void update(std::uint64_t done);

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t total_;
  std::string unit_;
  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_at_ = start_;
  std::size_t columns_ = 0;  // The longest line so far, which the next must cover.
};

}  // namespace lanelife::cli
