#include "engine/stepper.hpp"

#include <algorithm>
#include <string>

#include <lanelife/error.hpp>

#include "engine/rows/row_stepper.hpp"
#include "engine/strips/strip_stepper.hpp"
#include "system/machine.hpp"

namespace lanelife::engine {
namespace {

class ReferenceStepper : public Stepper {
 public:
  ReferenceStepper(const Settings& settings, const runtime::MemoryBudget& budget)
      : settings_(settings), budget_(budget) {}

  [[nodiscard]] std::uint64_t least_working_bytes(Size board) const override {
    return reference::working_bytes(board);
  }

  void prepare(Size board) override {
    budget_.require(least_working_bytes(board), [&] { return describe_step(settings_, board); });
  }

  /// A slice is one generation, since each allocates and so may fail.
  std::uint64_t advance(BoardView board, std::uint64_t /*generations*/) override {
    prepare(board.size());
    settings_.entry.reference(board, settings_.rule, settings_.edges);
    return 1;
  }

 private:
  const Settings& settings_;
  const runtime::MemoryBudget& budget_;
};

/// Uses strips where they pay and there is memory for them, and otherwise rows.
class VectorStepper : public Stepper {
 public:
  VectorStepper(const Settings& settings, runtime::MemoryBudget& budget, runtime::ThreadPool& pool)
      : settings_(settings),
        rule_(*settings.compiled),
        budget_(budget),
        pool_(pool),
        row_scratch_(budget),
        strip_scratch_(budget) {}

  [[nodiscard]] std::uint64_t least_working_bytes(Size board) const override {
    return runtime::saturating_product(row_plan(board).total_words, sizeof(kernel::Word));
  }

  void prepare(Size board) override { row_memory(row_plan(board), board); }
  void release_spare_memory() override { strip_scratch_.release(); }

  std::uint64_t advance(BoardView board, std::uint64_t generations) override {
    if (settings_.policy.prefers_strips(generations)) {
      if (const std::uint64_t done = advance_in_strips(board, generations)) return done;
    }
    const RowPlan plan = row_plan(board.size());
    const std::uint64_t slice =
        std::min(generations, LayoutPolicy::row_slice(board.size(), throughput()));
    step_in_rows(plan, rule_, pool_, row_memory(plan, board.size()), board, slice);
    return slice;
  }

 private:
  [[nodiscard]] Throughput throughput() const { return {rule_.lanes(), rule_.is_table_rule()}; }

  [[nodiscard]] RowPlan row_plan(Size board) const {
    return plan_rows({board, settings_.edges}, rule_.lanes(), settings_.policy, settings_.threads);
  }

  kernel::Word* row_memory(const RowPlan& plan, Size board) {
    if (plan.total_words > row_scratch_.bytes() / sizeof(kernel::Word)) release_spare_memory();
    return row_scratch_.take(plan.total_words, [&] { return describe_step(settings_, board); });
  }

  /// Returns 0 if the board cannot go in strips.
  std::uint64_t advance_in_strips(BoardView board, std::uint64_t generations) {
    const std::optional<StripPlan> plan =
        plan_strips({board.size(), settings_.edges}, rule_.lanes(), settings_.policy,
                    settings_.threads, budget_.available() + strip_scratch_.bytes());
    kernel::Word* memory = nullptr;
    const auto take_memory = [&] {
      memory = strip_scratch_.take(plan->total_words,
                                   [&] { return describe_step(settings_, board.size()); });
    };
    if (!plan || !runtime::within_memory(take_memory)) return 0;

    const std::uint64_t most =
        std::min(plan->most_generations(), LayoutPolicy::strip_slice(board.size(), throughput()));
    // Equal slices, since a short last one would not pay for its conversions.
    const std::uint64_t slice = generations / ((generations - 1) / most + 1);
    step_in_strips(*plan, rule_, pool_, memory, board, static_cast<std::int64_t>(slice));
    return slice;
  }

  const Settings& settings_;
  const CompiledRule& rule_;
  const runtime::MemoryBudget& budget_;
  runtime::ThreadPool& pool_;
  runtime::Scratch row_scratch_;  ///< Never released, so that rows are there to fall back on.
  runtime::Scratch strip_scratch_;
};

}  // namespace

Settings::Settings(const EngineOptions& options, const KernelEntry& chosen,
                   const LayoutPolicy& chooser)
    : rule(options.rule),
      edges(options.edges),
      entry(chosen),
      policy(chooser),
      threads(1),
      skip_idle(options.skip_idle) {
  if (options.threads < 0) {
    throw Error(ErrorCode::invalid_argument,
                "the thread count must be 0 or more, not " + std::to_string(options.threads));
  }
  if (entry.kernel == nullptr) return;
  compiled.emplace(*entry.kernel, rule, policy.tuning.mixed_gates);
  threads = options.threads == 0 ? system::usable_cores() : options.threads;
}

std::string describe_step(const Settings& settings, Size board) {
  return "stepping a " + to_string(board) + " board with kernel '" +
         std::string(settings.entry.name) + "'";
}

std::unique_ptr<Stepper> make_stepper(const Settings& settings, runtime::MemoryBudget& budget,
                                      runtime::ThreadPool& pool) {
  if (settings.compiled) return std::make_unique<VectorStepper>(settings, budget, pool);
  return std::make_unique<ReferenceStepper>(settings, budget);
}

}  // namespace lanelife::engine
