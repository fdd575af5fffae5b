#include "analysis/objects/census.hpp"

#include <atomic>
#include <exception>
#include <mutex>
#include <utility>

#include "analysis/objects/identify.hpp"
#include "analysis/objects/settling.hpp"
#include "system/machine.hpp"

namespace lanelife::objects {
namespace {

constexpr std::size_t soups_at_once = 12;
/// Few soups live so long, and few oscillators need a long watch.
constexpr std::uint64_t first_long_watch = 16384;

bool lives_longer(const LongLivedSoup& a, const LongLivedSoup& b) {
  return a.lifespan != b.lifespan ? a.lifespan > b.lifespan : a.index < b.index;
}

bool has_lower_index(const UndecidedSoup& a, const UndecidedSoup& b) { return a.index < b.index; }

/// Adds to a sorted list, which keeps its first `most`.
template <class Soup>
void keep_first(std::vector<Soup>& list, const Soup& soup, std::size_t most, auto is_before) {
  list.insert(std::ranges::upper_bound(list, soup, is_before), soup);
  if (list.size() > most) list.pop_back();
}

void add_to(SampledCount& sum, const Periodic& object, std::uint64_t count, std::uint64_t sample) {
  // Objects that are too large for a code of their own can differ in speed.
  if (sum.count == 0 || sample < sum.sample) {
    sum.object = object;
    sum.sample = sample;
  }
  sum.count += count;
}

/// The indices that the threads share out.
class IndexQueue {
 public:
  using Clock = std::chrono::steady_clock;

  IndexQueue(std::uint64_t first, std::uint64_t count, const Census::Hooks& hooks)
      : first_(first), count_(count), hooks_(hooks) {}

  std::optional<std::uint64_t> take() {
    if (is_closed_) return std::nullopt;
    const std::lock_guard lock(mutex_);
    if (!is_closed_ && taken_ < count_ && hooks_.may_start(taken_)) return first_ + taken_++;
    if (!is_closed_) closed_at_ = Clock::now();
    is_closed_ = true;
    return std::nullopt;
  }

  /// These two are for when the threads are done.
  [[nodiscard]] std::uint64_t taken() const { return taken_; }
  [[nodiscard]] Clock::time_point closed_at() const { return closed_at_; }

 private:
  std::uint64_t first_;
  std::uint64_t count_;
  const Census::Hooks& hooks_;
  std::mutex mutex_;
  std::uint64_t taken_ = 0;
  std::atomic<bool> is_closed_ = false;
  Clock::time_point closed_at_;
};

}  // namespace

void Tally::add(const Tally& other) {
  soups += other.soups;
  for (const auto& [code, more] : other.objects)
    add_to(objects[code], more.object, more.count, more.sample);
  for (const LongLivedSoup& soup : other.longest_lived)
    keep_first(longest_lived, soup, most_long_lived, lives_longer);
  undecided += other.undecided;
  for (const UndecidedSoup& soup : other.first_undecided)
    keep_first(first_undecided, soup, most_listed, has_lower_index);
}

std::vector<SampledCount> Tally::sorted_objects() const {
  std::vector<SampledCount> sorted;
  sorted.reserve(objects.size());
  for (const auto& [code, count] : objects) sorted.push_back(count);
  std::ranges::sort(sorted, is_commoner);
  return sorted;
}

/// One thread's share.
class Census::Worker {
 public:
  Worker(const EngineOptions& options, Limits limits, const SoupMaker& make_soup,
         const Hooks& hooks)
      : engine_(options, [&hooks](std::uint64_t /*generation*/) { return !hooks.must_give_up(); }),
        catalogue_(engine_),
        limits_(limits),
        make_soup_(make_soup) {}

  [[nodiscard]] std::string_view kernel() const { return engine_.kernel(); }
  [[nodiscard]] const Tally& tally() const { return tally_; }
  std::vector<UndecidedSoup> take_undecided() { return std::exchange(undecided_, {}); }

  void count(IndexQueue& queue) {
    try {
      while (!runtime::within_memory([&] { count_together(queue); })) count_singly();
    } catch (const Stopped&) {
      constexpr auto interrupted = UndecidedSoup::Limit::interrupted;
      for (const Soup& soup : std::exchange(soups_, {})) record({soup.index, interrupted});
      while (const auto index = queue.take()) record({*index, interrupted});
    }
    if (candidates_.size() >= most_candidates) find_lifespans();
  }

  /// A lifespan takes longer to find than the objects do. But it is no more than the generation of
  /// the proof, which rules out nearly every soup.
  void find_lifespans() try {
    std::ranges::sort(candidates_, lives_longer);
    for (const LongLivedSoup& candidate : std::exchange(candidates_, {})) {
      if (!may_be_listed(candidate)) break;
      // The search holds two copies. If they do not fit, the soup is left off the list.
      runtime::within_memory([&] {
        const Ending ending = start(candidate.index)->finish();
        const std::uint64_t lifespan = find_lifespan(engine_, cells_of(candidate.index), ending);
        keep_first(tally_.longest_lived, {candidate.index, lifespan}, Tally::most_long_lived,
                   lives_longer);
      });
    }
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the list keeps what was found.
  }

 private:
  static constexpr std::size_t most_candidates = 32768;

  struct Soup {
    std::uint64_t index;
    std::unique_ptr<Settling> settling;
  };

  [[nodiscard]] Cells cells_of(std::uint64_t index) const {
    Cells cells = make_soup_(index);
    if (!cells.empty()) {
      // In the middle of a patch it takes the fewest.
      const Box box = box_around(cells);
      const Point shift = Point{kernel::patch_width / 2, kernel::patch_rows / 2} -
                          Point{(box.left + box.right) / 2, (box.top + box.bottom) / 2};
      for (Point& cell : cells) cell = cell + shift;
    }
    return cells;
  }

  std::unique_ptr<Settling> start(std::uint64_t index) {
    return std::make_unique<Settling>(catalogue_, cells_of(index), limits_, first_long_watch);
  }

  /// If this throws, `soups_` has the indices that were taken but not recorded.
  void count_together(IndexQueue& queue) {
    soups_.reserve(soups_at_once);
    std::vector<Plane*> planes;
    for (;;) {
      planes.clear();
      for (std::size_t i = 0; i < soups_at_once;) {
        if (i == soups_.size()) {
          const std::optional<std::uint64_t> index = queue.take();
          if (!index) break;
          soups_.push_back({*index, nullptr});
          soups_.back().settling = start(*index);
        }
        if (const std::optional<Ending> ending = soups_[i].settling->review()) {
          record(soups_[i].index, *ending);
          std::swap(soups_[i], soups_.back());
          soups_.pop_back();
        } else {
          planes.push_back(&soups_[i++].settling->plane());
        }
      }
      if (planes.empty()) return;
      engine_.advance(planes, PlaneEngine::pass_generations);
    }
  }

  /// After `soups_` ran out of memory together. Only one that does not fit alone is given up.
  void count_singly() {
    for (Soup& soup : soups_) soup.settling.reset();
    for (; !soups_.empty(); soups_.pop_back()) {
      const std::uint64_t index = soups_.back().index;
      catalogue_.forget();
      engine_.release_spare_memory();
      if (!runtime::within_memory([&] { record(index, start(index)->finish()); }))
        record({index, UndecidedSoup::Limit::memory});
    }
  }

  void record(std::uint64_t index, const Ending& ending) {
    if (!ending.ash) {
      using enum UndecidedSoup::Limit;
      const auto limit = ending.outcome == Identification::Outcome::step_limit ? steps : growth;
      return record({index, limit, ending.generation, ending.population, ending.growth});
    }
    // Separating can run out of memory, so all of it comes before any counting.
    for (const Ash::Part& part : ending.ash->parts()) catalogue_.objects_in(*part.shape);
    for (const Ash::Part& part : ending.ash->parts()) {
      for (const Periodic& object : part.shape->objects)
        add_to(tally_.objects[object.apgcode], object, 1, index);
    }
    ++tally_.soups;
    if (may_be_listed({index, ending.generation}))
      candidates_.push_back({index, ending.generation});
  }

  void record(const UndecidedSoup& soup) {
    ++tally_.soups;
    ++tally_.undecided;
    keep_first(tally_.first_undecided, soup, Tally::most_listed, has_lower_index);
    undecided_.push_back(soup);
  }

  [[nodiscard]] bool may_be_listed(const LongLivedSoup& soup) const {
    return tally_.longest_lived.size() < Tally::most_long_lived ||
           lives_longer(soup, tally_.longest_lived.back());
  }

  PlaneEngine engine_;
  Catalogue catalogue_;
  Limits limits_;
  const SoupMaker& make_soup_;

  std::vector<Soup> soups_;  ///< Those under way.
  Tally tally_;
  std::vector<LongLivedSoup> candidates_;  ///< With upper bounds for lifespans.
  std::vector<UndecidedSoup> undecided_;
};

Census::Census(const EngineOptions& options, const IdentifyOptions& limits, SoupMaker make_soup,
               Hooks hooks)
    : make_soup_(std::move(make_soup)), hooks_(std::move(hooks)), pool_(options.parallel_for) {
  const int threads = options.threads == all_cores ? system::usable_cores() : options.threads;
  EngineOptions each = options;
  each.threads = 1;
  each.max_memory = std::max<std::uint64_t>(runtime::memory_limit(options.max_memory) / threads, 1);
  for (int thread = 0; thread < threads; ++thread) {
    workers_.push_back(std::make_unique<Worker>(each, Limits{limits.max_steps, limits.max_growth},
                                                make_soup_, hooks_));
  }
}

Census::~Census() = default;

std::string_view Census::kernel() const { return workers_.front()->kernel(); }

void Census::on_each_worker(const std::function<void(Worker&)>& work) {
  std::vector<std::exception_ptr> failures(workers_.size());
  pool_.run(threads(), [&](int thread) {
    try {
      work(*workers_[thread]);
    } catch (...) {
      failures[thread] = std::current_exception();
    }
  });
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

Census::Round Census::add_soups(std::uint64_t first, std::uint64_t count) {
  IndexQueue queue(first, count, hooks_);
  on_each_worker([&](Worker& worker) { worker.count(queue); });
  Round round{queue.taken(), {}, IndexQueue::Clock::now() - queue.closed_at()};
  for (const auto& worker : workers_)
    std::ranges::copy(worker->take_undecided(), std::back_inserter(round.undecided));
  std::ranges::sort(round.undecided, has_lower_index);
  return round;
}

Tally Census::tally() {
  on_each_worker([](Worker& worker) { worker.find_lifespans(); });
  Tally sum;
  for (const auto& worker : workers_) sum.add(worker->tally());
  return sum;
}

}  // namespace lanelife::objects
