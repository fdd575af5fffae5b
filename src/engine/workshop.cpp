#include "engine/workshop.hpp"

#include <algorithm>

#include <lanelife/error.hpp>

#include "runtime/memory.hpp"
#include "system/machine.hpp"

namespace lanelife::engine {
namespace {

int thread_limit(int requested, const KernelEntry& entry) {
  if (requested < 0) {
    throw Error(ErrorCode::invalid_argument,
                "the thread count must be 0 or more, not " + std::to_string(requested));
  }
  if (entry.reference != nullptr) return 1;
  return requested == 0 ? system::usable_cores() : requested;
}

}  // namespace

Workshop::Workshop(const EngineOptions& options, const KernelEntry& chosen,
                   const Tuning& thresholds)
    : sweeps(chosen.kernel, options.rule, thresholds.mixed_gates),
      rule(options.rule),
      edges(options.edges),
      entry(chosen),
      tuning(thresholds),
      threads(thread_limit(options.threads, chosen)),
      max_memory(options.max_memory),
      skip_idle(options.skip_idle && thresholds.may_skip),
      pool(options.parallel_for) {}

int Workshop::threads_for(Size size, std::int64_t generations) const {
  const std::uint64_t updates = runtime::saturating_product(
      runtime::saturating_product(size.width, size.height), generations);
  const std::uint64_t most = std::min<std::int64_t>(threads, size.height);
  return static_cast<int>(std::clamp<std::uint64_t>(updates / tuning.updates_per_thread, 1, most));
}

std::uint64_t* Workshop::scratch(std::uint64_t words, Size board) {
  if (!scratch_ || static_cast<std::uint64_t>(scratch_->height()) < words) {
    require_memory(runtime::saturating_product(words, 8), board);
    scratch_.emplace(Size{64, words}, max_memory);
  }
  return scratch_->data();
}

bool Workshop::has_memory(std::uint64_t bytes) const {
  return runtime::fits_in_memory(runtime::saturating_sum(bytes, used_elsewhere_), max_memory);
}

void Workshop::require_memory(std::uint64_t bytes, Size board) const {
  if (has_memory(bytes)) return;  // Without building the message.
  require_memory(bytes, "stepping a " + to_string(board) + " board with kernel '" +
                            std::string(entry.name) + "'");
}

void Workshop::require_memory(std::uint64_t bytes, std::string_view what) const {
  runtime::require_memory(runtime::saturating_sum(bytes, used_elsewhere_), max_memory, what);
}

}  // namespace lanelife::engine
