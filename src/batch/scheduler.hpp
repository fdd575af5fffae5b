#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <lanelife/batch.hpp>

#include "batch/worker.hpp"
#include "engine/context.hpp"

namespace lanelife::batch {

/// One rule for all the boards of a call, or one for each.
class BoardRules {
 public:
  /// Throws for any other count.
  BoardRules(std::span<const Rule> rules, BatchView boards);

  [[nodiscard]] const Rule* of(std::size_t board) const {
    return &rules_[rules_.size() == 1 ? 0 : board];
  }

 private:
  std::span<const Rule> rules_;
};

/// Divides threads and memory among workers, which each take the next share of the boards until
/// none is left.
class Scheduler {
 public:
  /// What some work asks of each worker.
  struct Needs {
    std::uint64_t generations;          ///< For each board, or a guess.
    std::uint64_t boards_alone = 0;     ///< Copies of a board that goes by itself.
    bool compares_groups = false;       ///< If so, it needs two groups, and otherwise one.
    std::uint64_t spare_boards = 0;     ///< For each board that goes in a group.
    std::uint64_t other_bytes = 0;      ///< Likewise.
    std::uint64_t groups_in_share = 1;  ///< At most.

    friend bool operator==(const Needs&, const Needs&) = default;
  };
  using Work = std::function<void(Worker& worker, std::size_t first, std::size_t count)>;

  explicit Scheduler(const EngineOptions& options) : context_(options) {}
  /// For the checker, which brings its own kernel and policy.
  Scheduler(const EngineOptions& options, const engine::KernelEntry& entry,
            const engine::LayoutPolicy& policy)
      : context_(options, entry, policy) {}

  /// Calls `work` for each share. Both return false if `on_progress` gave up.
  bool run(BatchView boards, const Needs& needs, const BatchOptions& options, const Work& work);
  bool step(BatchView boards, std::span<const Rule> rules, std::uint64_t generations,
            const BatchOptions& options = {});

  [[nodiscard]] const engine::Settings& settings() const { return context_.settings; }
  /// For a call that brings no rules.
  [[nodiscard]] std::span<const Rule> own_rule() const { return {&settings().rule, 1}; }

 private:
  /// All that the workers' plan depends on.
  struct Call {
    Size size;
    std::size_t count;
    Needs needs;

    friend bool operator==(const Call&, const Call&) = default;
  };

  void plan_workers(BatchView boards, const Needs& needs);

  engine::Context context_;  ///< It steps nothing itself. Each worker has a part of its budget.
  std::vector<std::unique_ptr<Worker>> workers_;
  std::optional<Call> planned_for_;
};

}  // namespace lanelife::batch

struct lanelife::BatchEngine::State : batch::Scheduler {
  using Scheduler::Scheduler;
};
