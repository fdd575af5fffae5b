#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/board.hpp>
#include <lanelife/engine.hpp>

#include "engine/circuit.hpp"
#include "engine/dispatch.hpp"
#include "engine/tuning.hpp"
#include "runtime/thread_pool.hpp"

namespace lanelife::engine {

/// What every way of stepping works with: the settings, and the threads and memory that are kept
/// between calls.
class Workshop {
 public:
  Workshop(const EngineOptions& options, const KernelEntry& chosen, const Tuning& thresholds);

  /// How many threads are worth waking to update each of `size` cells `generations` times.
  [[nodiscard]] int threads_for(Size size, std::int64_t generations) const;

  /// At least `words` of working memory, on a cache line, holding whatever it last held.
  /// Throws if that is over the limit.
  std::uint64_t* scratch(std::uint64_t words, Size board);

  void release_scratch() { scratch_.reset(); }

  [[nodiscard]] bool has_memory(std::uint64_t bytes) const;
  /// Throws if stepping `board` with `bytes` of working memory is over the limit.
  void require_memory(std::uint64_t bytes, Size board) const;
  void require_memory(std::uint64_t bytes, std::string_view what) const;

  /// Counts memory that the caller holds against the same limit.
  void count_as_used(std::uint64_t bytes) { used_elsewhere_ = bytes; }
  [[nodiscard]] std::uint64_t counted_as_used() const { return used_elsewhere_; }

  const Circuit sweeps;
  const Rule rule;
  const Edges edges;
  const KernelEntry entry;
  const Tuning tuning;
  const int threads;
  const std::uint64_t max_memory;
  const bool skip_idle;
  runtime::ThreadPool pool;

 private:
  std::optional<Board> scratch_;
  std::uint64_t used_elsewhere_ = 0;
};

}  // namespace lanelife::engine
