// The loop of a long run, in one process or on MPI ranks: it steps, samples, saves checkpoints, and
// stops when it is asked to.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <lanelife/bounds.hpp>
#include <lanelife/engine.hpp>

namespace lanelife::jobs {

/// What a long run steps. Under MPI, every rank runs the loop and makes the same calls.
class Steppable {
 public:
  Steppable() = default;
  Steppable(const Steppable&) = delete;
  Steppable& operator=(const Steppable&) = delete;
  virtual ~Steppable() = default;

  [[nodiscard]] virtual std::uint64_t generation() const = 0;
  [[nodiscard]] virtual std::uint64_t population() const = 0;
  [[nodiscard]] virtual const Bounds& bounds() const = 0;
  /// Hears the length of the whole run, which comes in many calls of step().
  virtual void expect(std::uint64_t /*generations*/) {}
  virtual std::uint64_t step(std::uint64_t generations, const StepOptions& options) = 0;
  virtual void save_checkpoint() = 0;
  /// Whether the condition holds in any of the processes that share the run.
  [[nodiscard]] virtual bool anywhere(bool condition) const { return condition; }
};

struct RunPlan {
  std::uint64_t steps = 0;
  std::optional<std::uint64_t> every{};  ///< Generations between samples, at least 1.
  std::optional<double> checkpoint_seconds{};
};

struct RunHooks {
  /// Once it returns true it must go on doing so. Without it, stepping never pauses.
  std::function<bool()> stop_requested{};
  std::function<void(std::uint64_t generations_done)> on_progress{};
};

class LongRun {
 public:
  using Seconds = std::chrono::duration<double>;

  LongRun(Steppable& target, const RunPlan& plan, RunHooks hooks);

  /// Steps until it is done or asked to stop. It samples the start, every `plan.every` generations
  /// from there (by default each one), and the end.
  void run(const std::function<void()>& sample = {});
  /// The same, with a row of generation, population and density for each sample, and for the
  /// generation at which it is stopped. `write_some` returns how much it took, and must return
  /// soon: the run waits for a slow reader, but can be stopped meanwhile.
  void run_with_csv(const std::function<std::size_t(std::string_view rows)>& write_some);
  /// The last rows, which are left to the caller so that it can save before it waits for a reader.
  [[nodiscard]] const std::string& unwritten_rows() const { return rows_; }

  [[nodiscard]] std::uint64_t done() const { return target_.generation() - first_generation_; }
  [[nodiscard]] std::uint64_t left() const { return plan_.steps - done(); }
  /// Without the samples and checkpoints.
  [[nodiscard]] Seconds stepping() const { return stepping_; }
  /// After an error: whether it got anywhere, and it was not a save that failed.
  [[nodiscard]] bool worth_saving() const { return !saving_ && done() > 0; }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool stop_requested() const;
  [[nodiscard]] bool checkpoint_is_due() const;

  Steppable& target_;
  RunPlan plan_;
  RunHooks hooks_;
  std::uint64_t first_generation_;
  std::string rows_;
  Seconds stepping_{};
  Clock::time_point saved_at_ = Clock::now();
  bool saving_ = false;  // Stays set if a checkpoint fails.
};

/// "CAUSE; saved generation 700 to a.rle", or with no file "CAUSE; stopped at generation 700".
std::string stop_message(std::string_view cause, std::uint64_t generation,
                         const std::optional<std::filesystem::path>& saved_to);

}  // namespace lanelife::jobs
