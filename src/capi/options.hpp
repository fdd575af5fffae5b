// What engines and universes take from C in the same way: threads, callbacks and cycles.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <lanelife/cycle.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/error.hpp>

#include "capi/boundary.hpp"

namespace lanelife::capi {

/// The sizes that the structs had when they were first released.
inline constexpr std::size_t first_engine_options =
    offsetof(LanelifeEngineOptions, pool) + sizeof(void*);
inline constexpr std::size_t first_universe_options =
    offsetof(LanelifeUniverseOptions, pool) + sizeof(void*);
inline constexpr std::size_t first_call_options =
    offsetof(LanelifeCallOptions, context) + sizeof(void*);

[[noreturn]] inline void refuse(const std::string& field, const std::string& allowed,
                                std::int64_t value) {
  throw Error(ErrorCode::invalid_argument,
              "'" + field + "' must be " + allowed + ", not " + std::to_string(value));
}

int threads_of(const auto& options) {
  if (options.threads == LANELIFE_ALL_CORES) return all_cores;
  if (options.threads < 0) refuse("threads", "0 or more, or LANELIFE_ALL_CORES", options.threads);
  return std::max(options.threads, 1);
}

ParallelFor parallel_for_of(const auto& options) {
  if (options.parallel_for == nullptr) return {};
  using Task = std::function<void(int)>;
  return [run = options.parallel_for, pool = options.pool](int count, const Task& task) {
    const LanelifeTask call = [](void* job, int index) { (*static_cast<const Task*>(job))(index); };
    run(pool, count, call, const_cast<Task*>(&task));
  };
}

/// Gives one call's C callback the form of a C++ one, and notes whether it said stop.
class CallbackAdapter {
 public:
  explicit CallbackAdapter(const LanelifeCallOptions* options)
      : options_(read_options(options, first_call_options)) {}

  /// Empty if nobody listens, since reports take time.
  template <class Count = std::uint64_t>
  std::function<bool(Count)> listener() {
    if (options_.on_progress == nullptr) return {};
    return [this](Count done) {
      stopped_ = options_.on_progress(options_.context, done) == 0;
      return !stopped_;
    };
  }

  [[nodiscard]] LanelifeStatus status() const { return stopped_ ? LANELIFE_STOPPED : LANELIFE_OK; }

 private:
  LanelifeCallOptions options_;
  bool stopped_ = false;
};

inline LanelifeCycle cycle_of(const std::optional<Cycle>& cycle) {
  return cycle ? LanelifeCycle{cycle->transient, cycle->period} : LanelifeCycle{};
}

}  // namespace lanelife::capi
