#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <lanelife/batch.hpp>

#include "batch/worker.hpp"
#include "engine/workshop.hpp"

namespace lanelife::analysis {

/// BatchEngine, for callers that choose its tuning or its kernel. It divides the memory among its
/// workers, who each take the next share of the boards until none is left.
class BatchCrew {
 public:
  BatchCrew(const EngineOptions& options, const engine::KernelEntry& entry,
            const engine::Tuning& tuning)
      : settings_(options, entry, tuning) {}

  bool step(BatchView boards, std::uint64_t generations, const BatchOptions& options = {});
  std::vector<std::optional<Cycle>> settle(BatchView boards, std::uint64_t max_steps,
                                           const BatchOptions& options = {});

  [[nodiscard]] const engine::Workshop& settings() const { return settings_; }

 private:
  using Work = std::function<void(BatchWorker& worker, std::size_t first, std::size_t count)>;

  void hire(BatchView boards, std::uint64_t generations, bool settling);
  bool share_out(std::size_t count, const BatchOptions& options, const Work& work);

  engine::Workshop settings_;  ///< And the threads. It steps nothing itself.
  std::vector<std::unique_ptr<BatchWorker>> workers_;
};

}  // namespace lanelife::analysis
