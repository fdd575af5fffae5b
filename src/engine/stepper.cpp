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
  std::uint64_t advance(const BoardView& board, std::uint64_t /*generations*/) override {
    prepare(board.size());
    settings_.entry.reference(board, settings_.rule, settings_.edges);
    return 1;
  }

 private:
  const Settings& settings_;
  const runtime::MemoryBudget& budget_;
};

/// Uses strips where they pay and there is memory for them, and otherwise rows. It keeps its plans
/// and scratch for as long as boards have the same size.
class VectorStepper final : public Stepper {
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

  void prepare(Size board) override {
    if (board != rows_.board.size) plan_for(board);
  }
  void release_spare_memory() override { strip_scratch_.release(); }

  std::uint64_t advance(const BoardView& board, std::uint64_t generations) override {
    prepare(board.size());
    if (generations > most_row_generations_) {
      if (const std::uint64_t done = advance_in_strips(board, generations)) return done;
    }
    const std::uint64_t slice = std::min(generations, row_slice_);
    if (rows_.needs_copies) {
      step_in_rows(rows_, rule_, pool_, row_memory_, board, slice);
    } else {
      step_short_rows(rows_, rule_, board, static_cast<std::ptrdiff_t>(slice));
    }
    return slice;
  }

  void advance_each(const BoardView& first, std::size_t count, std::size_t pitch,
                    std::uint64_t generations) override {
    prepare(first.size());
    if (rows_.needs_copies || generations > std::min(most_row_generations_, row_slice_)) {
      return Stepper::advance_each(first, count, pitch, generations);
    }
    step_short_rows(rows_, rule_, first, static_cast<std::ptrdiff_t>(generations),
                    static_cast<std::ptrdiff_t>(count), static_cast<std::ptrdiff_t>(pitch));
  }

 private:
  [[nodiscard]] Throughput throughput() const { return {rule_.lanes(), rule_.is_table_rule()}; }

  [[nodiscard]] RowPlan row_plan(Size board) const {
    return plan_rows({board, settings_.edges}, rule_.kernel(), settings_.policy, settings_.threads);
  }

  [[gnu::noinline]] void plan_for(Size board) {
    settings_.edges.require_fit(board);
    rows_.board.size = {};  // In case the scratch is lost.
    strips_planned_with_ = std::nullopt;
    const RowPlan plan = row_plan(board);
    if (plan.total_words > row_scratch_.bytes() / sizeof(kernel::Word)) release_spare_memory();
    row_memory_ =
        row_scratch_.take(plan.total_words, [&] { return describe_step(settings_, board); });
    rows_ = plan;
    row_slice_ = LayoutPolicy::row_slice(board, throughput());
    most_row_generations_ = longest_call_in_rows(plan.board);
  }

  [[nodiscard]] std::optional<StripPlan> strip_plan(std::uint64_t bytes) const {
    return plan_strips(rows_.board, rule_.lanes(), settings_.policy, settings_.threads, bytes);
  }

  [[nodiscard]] std::uint64_t longest_call_in_rows(const Bounds& board) const {
    if (!strips_support(board, settings_.rule, rule_.lanes())) return UINT64_MAX;
    const std::optional<StripPlan> plan = strip_plan(UINT64_MAX);
    if (!plan) return UINT64_MAX;
    const Size with_halo{plan->torus.width, plan->torus.height + 2 * plan->slab_halo};
    const std::uint64_t least =
        settings_.policy.least_strip_generations(board, with_halo, throughput());
    return least <= plan->most_generations() ? least - 1 : UINT64_MAX;
  }

  /// Returns 0 if the board cannot go in strips.
  [[gnu::noinline]] std::uint64_t advance_in_strips(BoardView board, std::uint64_t generations) {
    const std::uint64_t bytes = budget_.available() + strip_scratch_.bytes();
    if (strips_planned_with_ != bytes) {
      strips_ = strip_plan(bytes);
      strips_planned_with_ = bytes;
    }
    kernel::Word* memory = nullptr;
    const auto take_memory = [&] {
      memory = strip_scratch_.take(strips_->total_words,
                                   [&] { return describe_step(settings_, board.size()); });
    };
    if (!strips_ || !runtime::within_memory(take_memory)) return 0;

    const std::uint64_t most = std::min(strips_->most_generations(),
                                        LayoutPolicy::strip_slice(board.size(), throughput()));
    // Equal slices, since a short last one would not pay for its conversions.
    const std::uint64_t slice = generations / ((generations - 1) / most + 1);
    step_in_strips(*strips_, rule_, pool_, memory, board, static_cast<std::int64_t>(slice));
    return slice;
  }

  RowPlan rows_{};
  std::uint64_t row_slice_ = 0;
  kernel::Word* row_memory_ = nullptr;
  std::uint64_t most_row_generations_ = 0;  ///< A longer call goes in strips.
  std::optional<StripPlan> strips_;
  std::optional<std::uint64_t> strips_planned_with_;  ///< The bytes that were available.

  const Settings& settings_;
  const CompiledRule& rule_;
  const runtime::MemoryBudget& budget_;
  runtime::ThreadPool& pool_;
  runtime::Scratch row_scratch_;  ///< Never released, so that rows are there to fall back on.
  runtime::Scratch strip_scratch_;
};

}  // namespace

void Stepper::advance_each(const BoardView& first, std::size_t count, std::size_t pitch,
                           std::uint64_t generations) {
  for (std::size_t i = 0; i < count; ++i) {
    const BoardView board(first.data() + i * pitch, first.size(), first.stride());
    for (std::uint64_t left = generations; left > 0;) left -= advance(board, left);
  }
}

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
