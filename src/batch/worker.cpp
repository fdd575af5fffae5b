#include "batch/worker.hpp"

#include <algorithm>
#include <bit>

#include "analysis/cycle_search.hpp"
#include "engine/step.hpp"
#include "runtime/memory.hpp"

namespace lanelife::analysis {

BatchWorker::BatchWorker(const engine::Workshop& settings, const WorkerPlan& chosen)
    : plan(chosen),
      workshop_({.rule = settings.rule,
                 .edges = settings.edges,
                 .threads = plan.threads,
                 .max_memory = plan.max_memory - plan.own_bytes,
                 .skip_idle = settings.skip_idle,
                 .parallel_for = settings.pool.lent()},
                settings.entry, settings.tuning),
      spare_({64, std::max<std::uint64_t>(plan.spare_words, 1)}, UINT64_MAX) {
  if (plan.groups >= 1) moving_.emplace(workshop_, plan.size);
  if (plan.groups >= 2) goals_.emplace(workshop_, plan.size);
}

std::size_t BatchWorker::words_in_board() const {
  return words_per_row(plan.size.width) * plan.size.height;
}

std::size_t BatchWorker::boards_in_group() const {
  return moving_ ? Group::capacity(*workshop_.entry.kernel) : 1;
}

BoardView BatchWorker::view(Word* board) const {
  return {board, plan.size, words_per_row(plan.size.width)};
}

// Costs are in the time that a group takes to update one vector.
bool BatchWorker::group_pays(std::size_t boards, std::uint64_t generations) const {
  if (!moving_) return false;
  constexpr double packing_generations = 10;
  constexpr double call = 200;
  const bool is_plain = workshop_.edges == Edges::torus() || workshop_.edges == Edges::dead();
  const auto vectors =
      static_cast<double>(words_in_board()) / static_cast<double>(workshop_.entry.kernel->lanes);
  const double generation = is_plain ? 2 * vectors + 5 : 8 * vectors + call / 2;
  const auto count = static_cast<double>(generations);
  return static_cast<double>(plan.size.width * plan.size.height) * (count + packing_generations) <=
         static_cast<double>(boards) * (call + count * generation);
}

void BatchWorker::step_group(std::uint64_t generation) {
  if (generation % 256 == 0) pulse();
  moving_->step();
}

void BatchWorker::advance(std::span<const Move> boards, std::uint64_t generations) {
  while (!boards.empty()) {
    const auto some = boards.first(std::min(boards.size(), boards_in_group()));
    boards = boards.subspan(some.size());
    if (group_pays(some.size(), generations)) {
      moving_->pack(some);
      for (std::uint64_t done = 0; done < generations; ++done) step_group(done);
      moving_->unpack(some);
    } else {
      for (const Move board : some) advance_alone(board, generations);
    }
  }
}

void BatchWorker::advance_alone(Move board, std::uint64_t generations) {
  pulse();
  if (board.from != board.to) std::copy_n(board.from, words_in_board(), board.to);

  // Reports break a call into stages, which would slow a short one.
  const std::uint64_t long_call = workshop_.entry.kernel != nullptr ? 1 << 26 : 1 << 18;
  StepOptions options;
  if (runtime::saturating_product(words_in_board(), generations) > long_call) {
    options.on_progress = [this](std::uint64_t) {
      pulse();
      return true;
    };
  }
  engine::step(workshop_, view(board.to), generations, options);
}

void BatchWorker::advance_to(std::span<const Move> boards, std::span<const Move> goals,
                             std::uint64_t generations, std::span<std::uint64_t> arrivals) {
  moving_->pack(boards);
  goals_->pack(goals);
  std::ranges::fill(arrivals, 0);
  const auto lanes = static_cast<std::size_t>(workshop_.entry.kernel->lanes);
  Group::Marks arrived;
  std::size_t waiting = boards.size();
  for (std::uint64_t done = 0; done < generations && waiting > 0;) {
    step_group(done++);
    const Group::Marks apart = moving_->differences(*goals_);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (Word bits = ~(apart.lanes[lane] | arrived.lanes[lane]); bits != 0; bits &= bits - 1) {
        const std::size_t board = moving_->board_at(lane, std::countr_zero(bits));
        if (board >= boards.size()) break;
        arrivals[board] = done;
        --waiting;
      }
      arrived.lanes[lane] |= ~apart.lanes[lane];
    }
  }
  if (waiting > 0) moving_->unpack(boards);
}

std::optional<Cycle> BatchWorker::settle_alone(Word* board, std::uint64_t max_steps) {
  pulse();
  const auto go_on = [this](std::uint64_t) {
    pulse();
    return true;
  };
  return settle_board(workshop_, view(board), {.max_steps = max_steps, .on_progress = go_on});
}

}  // namespace lanelife::analysis
