#include "batch/worker.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "engine/world.hpp"

namespace lanelife::batch {
namespace {

engine::Settings with_threads(engine::Settings settings, int threads) {
  settings.threads = threads;
  return settings;
}

std::unique_ptr<engine::Context> make_context(const engine::Settings& settings,
                                              const WorkerPlan& plan,
                                              const ParallelFor& callers_pool) {
  const std::uint64_t left = std::max<std::uint64_t>(plan.max_memory - plan.own_bytes, 1);
  return std::make_unique<engine::Context>(settings, left, callers_pool);
}

}  // namespace

Worker::Worker(const engine::Context& parent, const WorkerPlan& chosen)
    : plan(chosen),
      settings_(with_threads(parent.settings, plan.threads)),
      context_(make_context(settings_, plan, parent.pool.callers_pool())),
      spare_(plan.spare_words) {
  const Bounds board{plan.size, settings_.edges};
  if (settings_.compiled && StackStepper::suits(board, settings_.compiled->lanes())) {
    stack_.emplace(board, settings_.compiled->kernel(), settings_.policy);
  }
}

engine::Context& Worker::context(const Rule& rule) {
  if (rule == context_->settings.rule) return *context_;
  if (counts_of(rule) && counts_of(context_->settings.rule)) {
    context_->set_life_like_rule(rule);
  } else {
    const EngineOptions options{.rule = rule,
                                .edges = settings_.edges,
                                .threads = plan.threads,
                                .skip_idle = settings_.skip_idle};
    context_ = make_context({options, settings_.entry, settings_.policy}, plan,
                            context_->pool.callers_pool());
  }
  return *context_;
}

std::size_t Worker::words_in_board() const {
  return words_per_row(plan.size.width) * plan.size.height;
}

std::size_t Worker::boards_in_group() const {
  return plan.groups != 0 ? Group::capacity(*settings_.entry.kernel) : 1;
}

BoardView Worker::view(Word* board) const {
  return {board, plan.size, words_per_row(plan.size.width)};
}

bool Worker::prefers_group(std::size_t boards, bool has_one_rule, std::uint64_t generations) const {
  return plan.groups != 0 && engine::LayoutPolicy::prefers_group({plan.size, settings_.edges},
                                                                 settings_.compiled->lanes(),
                                                                 boards, has_one_rule, generations);
}

void Worker::pack(std::span<const Move> boards, bool has_one_rule) {
  const Bounds board{plan.size, settings_.edges};
  if (!moving_) moving_.emplace(*settings_.entry.kernel, board);
  if (!compared_ && plan.groups == 2) compared_.emplace(*settings_.entry.kernel, board);
  moving_->pack(boards);
  group_rule_ = has_one_rule ? &*context(*boards.front().rule).settings.compiled : nullptr;
  if (!has_one_rule) moving_->pack_rules(boards);
}

void Worker::step_group(std::uint64_t generation) {
  if (generation % 256 == 0) poll();
  moving_->step(group_rule_);
}

// Once every board is as it was two generations before, only the parity of the rest matters.
void Worker::advance_group(std::uint64_t generations) {
  const bool may_skip = compared_ && settings_.skip_idle;
  const std::uint64_t between_tests = settings_.policy.tuning.group_idle_generations;
  std::uint64_t done = 0;
  while (may_skip && generations - done > between_tests) {
    for (std::uint64_t left = between_tests; left > 0; --left) {
      if (left == 2) compared_->copy_from(*moving_);
      step_group(done++);
    }
    if (moving_->differences(*compared_).lanes == Group::Marks{}.lanes) {
      done = generations - (generations - done) % 2;
    }
  }
  while (done < generations) step_group(done++);
}

void Worker::advance(std::span<const Move> boards, std::uint64_t generations) {
  while (!boards.empty()) {
    const auto some = boards.first(std::min(boards.size(), boards_in_group()));
    boards = boards.subspan(some.size());
    const bool has_one_rule = have_one_rule(some);
    if (prefers_group(some.size(), has_one_rule, generations)) {
      pack(some, has_one_rule);
      advance_group(generations);
      moving_->unpack(some);
      continue;
    }
    for (const auto [from, to, rule] : some) {
      if (from != to) std::copy_n(from, words_in_board(), to);
      advance_without_groups(to, 1, *rule, generations);
    }
  }
}

void Worker::advance_in_place(Word* first, std::size_t count, const Rule& rule,
                              std::uint64_t generations) {
  if (!prefers_group(count, true, generations)) {
    return advance_without_groups(first, count, rule, generations);
  }
  std::array<Move, Group::most_boards> moves;
  for (std::size_t i = 0; i < count; ++i) {
    Word* const board = first + i * words_in_board();
    moves[i] = {board, board, &rule};
  }
  advance({moves.data(), count}, generations);
}

void Worker::advance_without_groups(Word* first, std::size_t count, const Rule& rule,
                                    std::uint64_t generations) {
  engine::Context& stepping = context(rule);
  if (settings_.compiled && settings_.policy.is_brief(plan.size, generations)) {
    poll();
    if (stack_ && count > 2)
      return stack_->advance(*stepping.settings.compiled, first, count, generations);
    return stepping.stepper->advance_each(view(first), count, words_in_board(), generations);
  }
  for (std::size_t i = 0; i < count; ++i) {
    poll();
    engine::World world(stepping, view(first + i * words_in_board()), generations);
    world.advance(generations, [this](std::uint64_t /*done*/) {
      poll();
      return true;
    });
    world.write_back();
  }
}

void Worker::advance_to(std::span<const Move> boards, std::span<const Move> goals,
                        std::uint64_t generations, std::span<std::uint64_t> arrivals) {
  pack(boards, have_one_rule(boards));
  compared_->pack(goals);
  std::ranges::fill(arrivals, 0);
  const auto lanes = static_cast<std::size_t>(settings_.compiled->lanes());
  Group::Marks arrived;
  std::size_t waiting = boards.size();
  for (std::uint64_t done = 0; done < generations && waiting > 0;) {
    step_group(done++);
    const Group::Marks apart = moving_->differences(*compared_);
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

}  // namespace lanelife::batch
