#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include <lanelife/engine.hpp>

#include "engine/stepper.hpp"
#include "runtime/memory.hpp"
#include "runtime/thread_pool.hpp"

namespace lanelife::engine {

/// What an Engine, a Universe or a thread of a batch keeps between calls. It only owns the parts:
/// a layout is passed those that it needs.
struct Context {
  explicit Context(const EngineOptions& options)
      : Context(options, choose_kernel(options.kernel), machine_policy()) {}
  /// For the checker, which brings its own kernel and policy.
  Context(const EngineOptions& options, const KernelEntry& entry, const LayoutPolicy& policy)
      : Context({options, entry, policy}, options.max_memory, options.parallel_for) {}
  Context(const Settings& resolved, std::uint64_t max_memory, ParallelFor callers_pool)
      : settings(resolved),
        has_default_limit(max_memory == 0),
        budget(max_memory),
        pool(std::move(callers_pool)),
        stepper(make_stepper(settings, budget, pool)) {}

  /// The default limit is the machine's, so a caller's own cells count against it too. A limit that
  /// the caller sets is for working memory alone.
  [[nodiscard]] runtime::MemoryBudget::Reservation reserve_for_callers_cells(std::uint64_t bytes,
                                                                             const auto& describe) {
    if (!has_default_limit) return {};
    if (bytes > budget.available()) stepper->release_spare_memory();
    return budget.reserve(bytes, describe);
  }

  /// Changes between Life-like rules, on which no plan depends. No world may be using the context.
  void set_life_like_rule(const Rule& rule) {
    settings.rule = rule;
    if (settings.compiled)
      *settings.compiled = {*settings.entry.kernel, rule, settings.policy.tuning.mixed_gates};
  }

  Settings settings;
  const bool has_default_limit;
  runtime::MemoryBudget budget;
  runtime::ThreadPool pool;
  const std::unique_ptr<Stepper> stepper;
};

}  // namespace lanelife::engine
