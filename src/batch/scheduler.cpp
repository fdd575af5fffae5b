#include "batch/scheduler.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <string>

#include <lanelife/error.hpp>

#include "board/storage.hpp"
#include "runtime/progress.hpp"

namespace lanelife::batch {
namespace {

using runtime::saturating_product;
using runtime::saturating_sum;

/// Adds groups to a plan, if there is memory for them once `alone` is left for a board by itself.
WorkerPlan with_groups(WorkerPlan plan, const engine::Settings& settings,
                       const Scheduler::Needs& needs, std::size_t boards, std::uint64_t alone) {
  if (!settings.compiled) return plan;
  const std::uint64_t group_bytes = Group::bytes(settings.compiled->kernel(), plan.size);
  if (!settings.policy.allows_group(group_bytes)) return plan;

  const std::size_t capacity = Group::capacity(settings.compiled->kernel());
  const std::uint64_t spare = needs.spare_boards * board_bytes(plan.size);
  const std::uint64_t each = spare + needs.other_bytes;
  const auto fits = [&](int groups) {
    return alone + groups * group_bytes + capacity * each <= plan.max_memory;
  };
  // A second group also lets a long call see that its boards have settled.
  const bool is_long = needs.generations / 2 >=
                       static_cast<std::uint64_t>(settings.policy.tuning.group_idle_generations);
  const int groups = needs.compares_groups || (is_long && settings.skip_idle && fits(2)) ? 2 : 1;
  if (!fits(groups)) return plan;

  const std::uint64_t fixed = groups * group_bytes;
  const std::uint64_t affordable = (plan.max_memory - alone - fixed) / (capacity * each);
  const std::uint64_t wanted = (boards + capacity - 1) / capacity;
  plan.groups = groups;
  plan.boards_in_share = capacity * std::min({affordable, wanted, needs.groups_in_share});
  plan.spare_words = plan.boards_in_share * spare / sizeof(Word);
  plan.own_bytes = fixed + plan.boards_in_share * each;
  return plan;
}

/// Enough boards to make the cost of taking a share small beside that of stepping them.
std::size_t share_without_groups(Size size, std::uint64_t generations) {
  constexpr std::uint64_t bytes_stepped = 256 << 10;
  return std::clamp<std::uint64_t>(
      bytes_stepped / saturating_product(board_bytes(size), generations), 1, Group::most_boards);
}

/// Thrown through a worker to end its work.
struct Stopped {};

/// What the threads of one call share.
class SharedCall {
 public:
  SharedCall(std::size_t count, const BatchOptions& options)
      : count_(count), progress_(options.on_progress) {}

  /// Does shares until none is left. An error stops every thread, and is kept for finish().
  void work(std::size_t share, const auto& work_on) {
    change_busy(1);
    guard([&] {
      for (std::size_t first = 0; (first = taken_.fetch_add(share)) < count_;) {
        const std::size_t count = std::min(share, count_ - first);
        work_on(first, count);
        done_ += count;
      }
    });
    change_busy(-1);
  }

  void poll() {
    if (!progress_.poll(done_)) throw Stopped{};
  }

  /// Goes on reporting while others finish. It waits for no thread that has yet to start.
  void report_until_all_are_idle() {
    if (!progress_.reports_on_this_thread()) return;
    guard([&] {
      while (!all_idle_soon()) poll();
    });
  }

  bool finish() {
    if (error_) std::rethrow_exception(error_);
    return progress_.report(count_);
  }

 private:
  void guard(const auto& action) {
    try {
      action();
    } catch (const Stopped&) {
      progress_.stop();
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!error_) error_ = std::current_exception();
      progress_.stop();
    }
  }

  void change_busy(int change) {
    const std::lock_guard lock(mutex_);
    busy_ += change;
    if (busy_ == 0) idle_.notify_one();
  }

  bool all_idle_soon() {
    std::unique_lock lock(mutex_);
    return idle_.wait_for(lock, runtime::Progress::interval / 4, [this] { return busy_ == 0; });
  }

  const std::size_t count_;
  runtime::Progress progress_;
  std::atomic<std::size_t> taken_ = 0;
  std::atomic<std::size_t> done_ = 0;
  std::mutex mutex_;
  std::condition_variable idle_;
  int busy_ = 0;
  std::exception_ptr error_;
};

}  // namespace

BoardRules::BoardRules(std::span<const Rule> rules, BatchView boards) : rules_(rules) {
  if (rules.size() == 1 || rules.size() == boards.count()) return;
  throw Error(ErrorCode::invalid_argument, "a batch of " + std::to_string(boards.count()) +
                                               " needs one rule, or one for each board, not " +
                                               std::to_string(rules.size()));
}

void Scheduler::plan_workers(BatchView boards, const Needs& needs) {
  const Size size = boards.size();
  const Call call{size, boards.count(), needs};
  if (planned_for_ == call) return;
  planned_for_.reset();

  const std::uint64_t alone =
      saturating_sum(context_.stepper->least_working_bytes(size),
                     saturating_product(board_bytes(size), needs.boards_alone));
  const auto describe = [&] { return engine::describe_step(settings(), size); };
  const auto callers_boards =
      context_.reserve_for_callers_cells(board_bytes(size) * boards.count(), describe);
  context_.budget.require(alone, describe);
  const std::uint64_t memory = context_.budget.available();

  const int worth_waking = settings().policy.threads_for({size.width * size.height, boards.count()},
                                                         needs.generations, settings().threads);
  const std::uint64_t count = std::min<std::uint64_t>(worth_waking, memory / alone);
  // A caller's pool might deadlock if one of its own tasks called it.
  const bool may_nest = count == 1 || !context_.pool.callers_pool();
  const int threads_each = may_nest ? settings().threads / static_cast<int>(count) : 1;
  const WorkerPlan plan =
      with_groups({.size = size, .max_memory = memory / count, .threads = threads_each}, settings(),
                  needs, (boards.count() + count - 1) / count, alone);

  if (!workers_.empty() && workers_.front()->plan != plan) workers_.clear();
  if (workers_.size() > count) workers_.resize(count);
  while (workers_.size() < count) workers_.push_back(std::make_unique<Worker>(context_, plan));
  planned_for_ = call;
}

bool Scheduler::run(BatchView boards, const Needs& needs, const BatchOptions& options,
                    const Work& work) {
  settings().edges.require_fit(boards.size());
  SharedCall call(boards.count(), options);
  if (boards.count() == 0 || needs.generations == 0) return call.finish();

  plan_workers(boards, needs);
  const WorkerPlan& plan = workers_.front()->plan;
  const std::size_t most = plan.groups != 0 || !settings().compiled
                               ? plan.boards_in_share
                               : share_without_groups(plan.size, needs.generations);
  // Smaller shares, if there would not be one for every worker.
  const std::size_t share =
      std::min(most, (boards.count() + workers_.size() - 1) / workers_.size());
  context_.pool.run(static_cast<int>(workers_.size()), [&](int index) {
    Worker& worker = *workers_[index];
    worker.poll = [&call] { call.poll(); };
    call.work(share, [&](std::size_t first, std::size_t count) { work(worker, first, count); });
    call.report_until_all_are_idle();
  });
  return call.finish();
}

bool Scheduler::step(BatchView boards, std::span<const Rule> rules, std::uint64_t generations,
                     const BatchOptions& options) {
  const BoardRules board_rules(rules, boards);
  const auto work = [&](Worker& worker, std::size_t first, std::size_t count) {
    Word* const start = boards.data() + first * worker.words_in_board();
    if (rules.size() == 1) return worker.advance_in_place(start, count, rules.front(), generations);
    std::array<Move, Group::most_boards> moves;
    for (std::size_t i = 0; i < count; ++i) {
      Word* const board = start + i * worker.words_in_board();
      moves[i] = {board, board, board_rules.of(first + i)};
    }
    for_each_compatible_set(std::span(moves).first(count),
                            [&](std::span<const Move> some) { worker.advance(some, generations); });
  };
  // By reference, which a std::function holds without allocating.
  return run(boards, {.generations = generations, .other_bytes = sizeof(Move)}, options,
             std::cref(work));
}

}  // namespace lanelife::batch
