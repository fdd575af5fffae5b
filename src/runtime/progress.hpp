#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <thread>

namespace lanelife::runtime {

/// Decides when a long call reports to its caller, and remembers if the caller said stop.
///
/// Work is cut into slices whether or not anyone listens, and polls this between them. So being
/// able to stop never changes how the work is done. Any thread may poll, but only the one that made
/// this object reports.
class Progress {
 public:
  static constexpr std::chrono::milliseconds interval{100};

  /// Nobody listens.
  Progress() = default;
  /// `callback` may be empty, and must outlive this.
  template <class Count>
  explicit Progress(const std::function<bool(Count)>& callback) {
    if (!callback) return;
    callback_ = std::cref(callback);
    caller_ = std::this_thread::get_id();
    next_report_ = Clock::now() + interval;
  }

  [[nodiscard]] bool reports_on_this_thread() const {
    return callback_ && std::this_thread::get_id() == caller_;
  }

  /// Reports if it is time to, and returns whether to go on. `prepare` runs just before a report.
  /// If it is slow, reports are spaced so that it takes a twentieth of the time at most.
  bool poll(std::uint64_t done, const auto& prepare) {
    if (stopped_ || !reports_on_this_thread()) return !stopped_;
    const Clock::time_point start = Clock::now();
    if (start < next_report_) return true;
    prepare();
    const Clock::duration preparing = Clock::now() - start;
    report(done);
    next_report_ = Clock::now() + std::max<Clock::duration>(interval, 20 * preparing);
    return !stopped_;
  }
  bool poll(std::uint64_t done) {
    return poll(done, [] {});
  }

  /// Reports now, as at the end of a call, unless it has stopped. Returns whether to go on.
  bool report(std::uint64_t done) {
    if (!stopped_ && callback_ && !callback_(done)) stop();
    return !stopped_;
  }

  void stop() { stopped_ = true; }

 private:
  using Clock = std::chrono::steady_clock;

  std::function<bool(std::uint64_t)> callback_;
  std::thread::id caller_;
  Clock::time_point next_report_;
  std::atomic<bool> stopped_ = false;
};

}  // namespace lanelife::runtime
