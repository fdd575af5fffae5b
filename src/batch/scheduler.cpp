#include "batch/scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>

#include "analysis/batch_settle.hpp"
#include "board/storage.hpp"
#include "engine/dense_step.hpp"
#include "runtime/memory.hpp"

namespace lanelife::analysis {
namespace {

using runtime::saturating_product;
using runtime::saturating_sum;

/// Settling drains a share before it takes the next. More groups keep them full for longer.
constexpr std::uint64_t most_groups_in_share = 16;

/// Whether a group of these boards stays in the second cache. Its drift need not.
bool suits_groups(const engine::Workshop& settings, Size size) {
  if (settings.entry.kernel == nullptr) return false;
  const std::uint64_t cache = std::max<std::int64_t>(2 * settings.tuning.far_bytes, 512 << 10);
  return Group::bytes(*settings.entry.kernel, size) <= cache;
}

/// Groups, if there is memory for them once `reserved` is left to the engine.
WorkerPlan plan_worker(const engine::Workshop& settings, WorkerPlan plan, std::size_t boards,
                       std::uint64_t reserved, bool settling) {
  if (!suits_groups(settings, plan.size)) return plan;
  const kernel::Kernel& kernel = *settings.entry.kernel;
  const std::size_t capacity = Group::capacity(kernel);
  const int groups = settling ? 2 : 1;
  const std::uint64_t fixed = groups * Group::bytes(kernel, plan.size);
  const std::uint64_t spare = settling ? spare_boards * board_bytes(plan.size) : 0;
  const std::uint64_t each = settling ? spare + bookkeeping_bytes : sizeof(Move);
  if (reserved + fixed + capacity * each > plan.max_memory) return plan;

  const std::uint64_t affordable = (plan.max_memory - reserved - fixed) / (capacity * each);
  const std::uint64_t wanted = settling ? (boards + capacity - 1) / capacity : 1;
  plan.groups = groups;
  plan.boards_in_share = capacity * std::min({affordable, wanted, most_groups_in_share});
  plan.spare_words = plan.boards_in_share * spare / sizeof(Word);
  plan.own_bytes = fixed + plan.boards_in_share * each;
  return plan;
}

/// Thrown through a worker to end its work.
struct Stopped {};

/// What the threads of one call share.
class Tally {
 public:
  Tally(std::size_t count, const BatchOptions& options) : count_(count), options_(options) {}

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

  void pulse() {
    if (stopped_) throw Stopped{};
    if (!is_reporter() || Clock::now() - last_report_ < interval) return;
    if (!options_.on_progress(done_)) throw Stopped{};
    last_report_ = Clock::now();
  }

  /// Goes on reporting while others finish. It waits for no thread that has yet to start.
  void keep_watch() {
    if (!is_reporter()) return;
    guard([&] {
      while (!all_idle_soon()) pulse();
    });
  }

  bool finish() {
    if (error_) std::rethrow_exception(error_);
    return !stopped_ && (!options_.on_progress || options_.on_progress(count_));
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{100};

  [[nodiscard]] bool is_reporter() const {
    return options_.on_progress && std::this_thread::get_id() == caller_;
  }

  void guard(const auto& action) {
    try {
      action();
    } catch (const Stopped&) {
      stopped_ = true;
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!error_) error_ = std::current_exception();
      stopped_ = true;
    }
  }

  void change_busy(int change) {
    const std::lock_guard lock(mutex_);
    busy_ += change;
    if (busy_ == 0) idle_.notify_one();
  }

  bool all_idle_soon() {
    std::unique_lock lock(mutex_);
    return idle_.wait_for(lock, interval / 4, [this] { return busy_ == 0; });
  }

  const std::size_t count_;
  const BatchOptions& options_;
  const std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point last_report_ = Clock::now();
  std::atomic<std::size_t> taken_ = 0;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  std::condition_variable idle_;
  int busy_ = 0;
  std::exception_ptr error_;
};

}  // namespace

void BatchCrew::hire(BatchView boards, std::uint64_t generations, bool settling) {
  const Size size = boards.size();
  const std::uint64_t bytes = board_bytes(size);
  const std::uint64_t held = settings_.max_memory == 0 ? bytes * boards.count() : 0;
  const std::uint64_t reserved = saturating_sum(engine::least_working_bytes(settings_, size),
                                                settling ? saturating_product(bytes, 8) : 0);
  settings_.count_as_used(held);
  settings_.require_memory(reserved, size);
  const std::uint64_t memory = runtime::memory_limit(settings_.max_memory) - held;

  const std::uint64_t updates =
      saturating_product(saturating_product(size.width * size.height, boards.count()), generations);
  const std::uint64_t count = std::max<std::uint64_t>(
      1, std::min<std::uint64_t>({static_cast<std::uint64_t>(settings_.threads), boards.count(),
                                  updates / settings_.tuning.updates_per_thread,
                                  memory / std::max<std::uint64_t>(reserved, 1)}));
  // A caller's pool might deadlock if one of its own tasks called it.
  const bool may_nest = count == 1 || !settings_.pool.lent();
  const int threads_each = may_nest ? settings_.threads / static_cast<int>(count) : 1;
  const WorkerPlan one_by_one{.size = size, .max_memory = memory / count, .threads = threads_each};
  const std::size_t boards_each = (boards.count() + count - 1) / count;
  const WorkerPlan plan = plan_worker(settings_, one_by_one, boards_each, reserved, settling);

  if (!workers_.empty() && workers_.front()->plan != plan) workers_.clear();
  if (workers_.size() > count) workers_.resize(count);
  while (workers_.size() < count)
    workers_.push_back(std::make_unique<BatchWorker>(settings_, plan));
}

bool BatchCrew::share_out(std::size_t count, const BatchOptions& options, const Work& work) {
  Tally tally(count, options);
  // Smaller shares, if there would not be one for everybody.
  const std::size_t share = std::min(workers_.front()->plan.boards_in_share,
                                     (count + workers_.size() - 1) / workers_.size());
  settings_.pool.run(static_cast<int>(workers_.size()), [&](int index) {
    BatchWorker& worker = *workers_[index];
    worker.pulse = [&tally] { tally.pulse(); };
    tally.work(share, [&](std::size_t first, std::size_t boards) { work(worker, first, boards); });
    tally.keep_watch();
  });
  return tally.finish();
}

bool BatchCrew::step(BatchView boards, std::uint64_t generations, const BatchOptions& options) {
  settings_.edges.require_fit(boards.size());
  if (boards.count() == 0 || generations == 0) return Tally(boards.count(), options).finish();
  hire(boards, generations, false);
  const auto work = [&](BatchWorker& worker, std::size_t first, std::size_t count) {
    std::array<Move, Group::most_boards> moves;
    for (std::size_t i = 0; i < count; ++i) {
      Word* const board = boards.data() + (first + i) * worker.words_in_board();
      moves[i] = {board, board};
    }
    worker.advance({moves.data(), count}, generations);
  };
  return share_out(boards.count(), options, work);
}

std::vector<std::optional<Cycle>> BatchCrew::settle(BatchView boards, std::uint64_t max_steps,
                                                    const BatchOptions& options) {
  settings_.edges.require_fit(boards.size());
  if (boards.count() == 0) {
    Tally(0, options).finish();
    return {};
  }
  constexpr std::uint64_t likely_lifespan = 256;
  hire(boards, std::min(max_steps, likely_lifespan), true);
  std::vector<std::optional<Cycle>> results(boards.count());
  const auto work = [&](BatchWorker& worker, std::size_t first, std::size_t count) {
    settle_share(worker, boards[first].data(), std::span(results).subspan(first, count), max_steps);
  };
  if (!share_out(boards.count(), options, work)) results.clear();
  return results;
}

}  // namespace lanelife::analysis
