// Looking at a world costs as much as tens of generations, so the search seldom looks.
//
// 1. Hash it at uneven strides, and remember some of the hashes. Two looks meet once both are on
//    the cycle and a multiple of the period apart.
// 2. Step on through the divisors of that distance. The first to bring the same cells back is the
//    period. If none does, the hashes were equal by chance.
// 3. Bisect from a checkpoint for the first generation that equals the one a period later.
//
// Chance decides how soon two looks meet, but never the result: see look_past_limit().
#include "analysis/cycle_search.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

namespace lanelife::analysis {
namespace {

/// The start, and the latest of those taken whenever the run has grown by a third.
constexpr std::size_t most_checkpoints = 4;
/// A hash is remembered once the run has grown by this part: 1,500 for a million generations, and
/// about 17,000 for 2^64.
constexpr std::uint64_t growth_between_records = 512;
/// Beyond strides of a few hundred, looks are a small part of the time.
constexpr std::uint64_t largest_root = 128;
/// Strides that are multiples of this meet sooner on the commonest periods, and fill whole passes.
constexpr std::uint64_t stride_unit = 8;

class CycleSearch {
 public:
  CycleSearch(Start start, const SettleOptions& options, std::uint64_t hash_mask)
      : walker_(start, options.on_progress), limit_(options.max_steps), hash_mask_(hash_mask) {
    checkpoints_.push_back({0, std::move(start.cells)});
  }

  Settled run() && {
    std::optional<Cycle> cycle;
    try {
      cycle = settle();
    } catch (const Walker::Stopped&) {
      cycle.reset();
    }
    const std::uint64_t generation = walker_.generation();
    return {cycle, {generation, std::move(walker_).cells()}};
  }

 private:
  /// The run comes back to generation `on_cycle` after `period`, and no sooner.
  struct Repeat {
    std::uint64_t on_cycle;
    std::uint64_t period;
    std::uint64_t hint;  ///< An earlier generation that the hashes put on the cycle.
  };

  std::optional<Cycle> settle() {
    std::optional<Repeat> repeat = look_up_to_limit();
    if (!repeat) repeat = look_past_limit();
    if (repeat && repeat->period <= limit_) {
      const Cycle cycle{find_transient(*repeat), repeat->period};
      if (cycle.transient <= limit_ - cycle.period) {
        go_to(cycle.transient);
        return cycle;
      }
    }
    go_to(limit_);
    return std::nullopt;
  }

  std::optional<Repeat> look_up_to_limit() {
    for (std::uint64_t now = 0;; now += std::min(next_stride(now), limit_ - now)) {
      walker_.advance_to(now);
      const std::uint64_t hash = walker_.hash() & hash_mask_;
      if (const std::optional<Repeat> repeat = confirm(hash)) return repeat;

      const bool last = now == limit_;
      if (last || now - latest_record_ >= now / growth_between_records) record(hash);
      if (last || now - checkpoints_.back().generation > now / 4) take_checkpoint();
      if (last) return std::nullopt;
    }
  }

  // If transient + period <= limit, then generation limit - period is on the cycle. The first
  // record from there on is less than the widest gap later, and comes back as far past the limit.
  std::optional<Repeat> look_past_limit() {
    for (std::uint64_t past = 1; past < widest_gap_; ++past) {
      walker_.advance_to(limit_ + past);
      if (const std::optional<Repeat> repeat = confirm(walker_.hash() & hash_mask_)) return repeat;
    }
    return std::nullopt;
  }

  /// Around the square root of the generation, which balances the looks against the overshoot.
  std::uint64_t next_stride(std::uint64_t now) {
    const std::uint64_t root =
        std::min(static_cast<std::uint64_t>(std::sqrt(static_cast<double>(now))), largest_root);
    const std::uint64_t stride = 1 + root + random_() % (2 * root + 1);
    return stride < 2 * stride_unit ? stride : stride - stride % stride_unit;
  }

  void record(std::uint64_t hash) {
    const std::uint64_t now = walker_.generation();
    records_.emplace(hash, now);
    widest_gap_ = std::max(widest_gap_, now - latest_record_);
    latest_record_ = now;
  }

  void take_checkpoint() {
    if (checkpoints_.size() == most_checkpoints) checkpoints_.erase(checkpoints_.begin() + 1);
    checkpoints_.push_back(walker_.snapshot());
  }

  /// Tries the periods that records with this hash allow. If all fail, the walker is where it was.
  std::optional<Repeat> confirm(std::uint64_t hash) {
    const std::uint64_t now = walker_.generation();
    std::set<std::uint64_t> periods;
    std::uint64_t hint = 0;
    for (auto [record, end] = records_.equal_range(hash); record != end; ++record) {
      hint = std::max(hint, record->second);
      const std::uint64_t distance = now - record->second;
      for (std::uint64_t divisor = 1; divisor <= distance / divisor; ++divisor) {
        if (distance % divisor == 0) periods.insert({divisor, distance / divisor});
      }
    }
    if (periods.empty()) return std::nullopt;

    const Snapshot here = walker_.snapshot();
    for (const std::uint64_t period : periods) {
      walker_.advance_to(now + period);
      if (walker_.matches(here)) return Repeat{now, period, hint};
    }
    walker_.go_to(now, here);
    return std::nullopt;
  }

  /// Exact if the cycle is within the limit, and otherwise some generation that is too late. It
  /// leaves no checkpoint after the transient or the limit.
  std::uint64_t find_transient(const Repeat& repeat) {
    while (checkpoints_.back().generation > repeat.hint) checkpoints_.pop_back();

    // Back to a checkpoint that is before the cycle.
    std::uint64_t on_cycle = repeat.on_cycle;
    for (;; checkpoints_.pop_back()) {
      const Snapshot& checkpoint = checkpoints_.back();
      walker_.go_to(checkpoint.generation + repeat.period, checkpoint);
      if (!walker_.matches(checkpoint)) break;
      on_cycle = checkpoint.generation;
      if (on_cycle == 0) return 0;
    }
    checkpoints_.erase(checkpoints_.begin(), checkpoints_.end() - 1);

    // `before` and `partner` stay a period apart, so a long period is not stepped through again.
    Snapshot& before = checkpoints_.back();
    Snapshot partner = walker_.snapshot();
    while (on_cycle - before.generation > 1) {
      if (before.generation >= limit_ - repeat.period) break;  // Too late, wherever it is.
      const std::uint64_t middle =
          std::min(before.generation + (on_cycle - before.generation) / 2, limit_ - repeat.period);
      walker_.go_to(middle, partner.generation <= middle ? partner : before);
      Snapshot probe = walker_.snapshot();
      walker_.go_to(middle + repeat.period, partner);
      if (walker_.matches(probe)) {
        on_cycle = middle;
      } else {
        before = std::move(probe);
        partner = walker_.snapshot();
      }
    }
    return on_cycle;
  }

  /// The latest checkpoint must be no later.
  void go_to(std::uint64_t generation) { walker_.go_to(generation, checkpoints_.back()); }

  Walker walker_;
  std::uint64_t limit_;
  std::uint64_t hash_mask_;
  std::minstd_rand random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same strides every time.
  std::vector<Snapshot> checkpoints_;
  std::unordered_multimap<std::uint64_t, std::uint64_t> records_;  ///< From hash to generation.
  std::uint64_t latest_record_ = 0;
  std::uint64_t widest_gap_ = 0;
};

}  // namespace

Settled search_for_cycle(Start start, const SettleOptions& options, std::uint64_t hash_mask) {
  return CycleSearch(std::move(start), options, hash_mask).run();
}

}  // namespace lanelife::analysis
