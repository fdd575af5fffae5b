// Comparing after every generation would cost more than the generation. So boards go a stride at a
// time, and those that are left are packed afresh into full groups after each:
//
//   1. Until a board equals itself one stride before, or Brent's checkpoint. It is then in its
//      cycle. One that reaches the limit may be too, and goes on with the rest.
//   2. A generation at a time until it comes back, which gives the period.
//   3. An earlier generation is paired with the one in the cycle that is whole periods later. They
//      meet at the transient, which is found by halving the stride.
//
// Nothing is hashed. The last few boards of a long wait start again by themselves.
#include "analysis/batch_settle.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>
#include <vector>

namespace lanelife::analysis {
namespace {

/// The four spare boards change roles by swapping pointers.
struct Run {
  Word* board;  ///< The caller's, which stays at generation 0 until the period is known.
  std::optional<Cycle>* result;
  Word* early;
  Word* late;
  Word* next;
  Word* other;  ///< The checkpoint, and afterwards what follows `late`.
  std::uint64_t early_generation = 0;
  std::uint64_t late_generation = 0;
  std::uint64_t period = 0;
  bool is_early_recent = false;  ///< The transient is at most a stride after `early`.
};
using Runs = std::vector<Run*>;

static_assert(sizeof(Run) + 6 * sizeof(void*) + 2 * sizeof(Move) <= bookkeeping_bytes);

/// Larger boards live longer. A power of two can be halved, and is a multiple of most periods.
std::uint64_t stride_for(Size size) {
  return std::clamp<std::uint64_t>(2 * std::bit_ceil<std::uint64_t>(size.width), 8, 128);
}

class Settler {
 public:
  Settler(BatchWorker& worker, std::uint64_t max_steps)
      : worker_(worker),
        words_(worker.words_in_board()),
        stride_(stride_for(worker.plan.size)),
        max_steps_(max_steps) {}

  void settle(Word* first, std::span<std::optional<Cycle>> results) {
    std::vector<Run> runs;
    Runs all;
    runs.reserve(results.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      Word* const own = worker_.spare_words() + i * spare_boards * words_;
      all.push_back(&runs.emplace_back(Run{first + i * words_, &results[i], own, own + words_,
                                           own + 2 * words_, own + 3 * words_}));
    }
    find_transients(find_periods(enter_cycles(std::move(all))));
  }

 private:
  /// Leaves `late` in the cycle, or at the limit.
  Runs enter_cycles(Runs active) {
    for (Run* run : active) copy(run->board, run->late);
    Runs stopped;
    std::uint64_t generation = 0;
    while (!active.empty() && generation < max_steps_) {
      if (generation >= 128 * stride_ && leave_if_few(active)) break;
      const std::uint64_t stride = std::min(stride_, max_steps_ - generation);
      const bool is_checkpoint = std::has_single_bit(generation);
      sift(
          active, [&](std::span<Run*> some) { advance(some, &Run::late, &Run::next, stride); },
          [&](Run& run) {
            if (generation > 0 && stride == stride_ && equal(run.next, run.late)) {
              run.is_early_recent = true;
              run.early_generation = generation - stride_;
              run.late_generation = generation;
              stopped.push_back(&run);
              return false;
            }
            const bool is_back = generation > stride_ && equal(run.next, run.other);
            if (is_checkpoint) copy(run.late, run.other);
            run.early = std::exchange(run.late, std::exchange(run.next, run.early));
            run.late_generation = generation + stride;
            if (is_back) stopped.push_back(&run);
            return !is_back;
          });
      generation += stride;
    }
    stopped.insert(stopped.end(), active.begin(), active.end());
    return stopped;
  }

  /// Returns those that have one within the limit, and ends the others.
  Runs find_periods(Runs active) {
    Runs periodic;
    std::vector<Move> goals;
    std::vector<std::uint64_t> arrivals;
    for (std::uint64_t done = 0; !active.empty() && done < max_steps_;) {
      if (done >= 16 * stride_ && leave_if_few(active)) break;
      // Most periods are 1 or 2. After that, packing has to be paid for.
      const std::uint64_t span =
          std::min(done == 0 ? 2 : std::max(stride_, done / 2), max_steps_ - done);
      std::size_t place = 0;
      const auto watch = [&](std::span<Run*> some) {
        goals = list(some, &Run::late, &Run::late);
        arrivals.resize(some.size());
        place = 0;
        const auto from = done == 0 ? &Run::late : &Run::next;
        worker_.advance_to(list(some, from, &Run::next), goals, span, arrivals);
      };
      sift(active, watch, [&](Run& run) {
        const std::uint64_t arrival = arrivals[place++];
        if (arrival == 0) return true;
        run.period = done + arrival;
        periodic.push_back(&run);
        return false;
      });
      done += span;
    }
    for (Run* run : active) copy(run->late, run->board);
    return periodic;
  }

  void find_transients(Runs runs) {
    for (Run* run : runs) {
      if (!run->is_early_recent) copy(run->board, run->early);
      // In case transient + period turns out to be over the limit.
      if (run->late_generation == max_steps_) copy(run->late, run->board);
    }
    bring_into_phase(runs);
    std::erase_if(runs, [&](const Run* run) {
      const bool starts_in_cycle = equal(run->early, run->late);
      if (starts_in_cycle) finish(*run);
      return starts_in_cycle;
    });

    Runs distant;
    std::ranges::copy_if(runs, std::back_inserter(distant),
                         [](const Run* run) { return !run->is_early_recent; });
    while (!distant.empty()) {
      sift(
          distant, [&](std::span<Run*> some) { try_pairs(some, stride_); },
          [&](Run& run) {
            // The second test only keeps a faulty kernel from running for ever.
            return accept_if_apart(run, stride_) && run.early_generation < run.late_generation;
          });
    }

    const auto close_in = [&](std::span<Run*> some) {
      for (std::uint64_t stride = stride_ / 2; stride > 0; stride /= 2) {
        try_pairs(some, stride);
        for (Run* run : some) accept_if_apart(*run, stride);
      }
      advance(some, &Run::early, &Run::early, 1);
    };
    sift(runs, close_in, [&](Run& run) {
      ++run.early_generation;
      finish(run);
      return false;
    });
  }

  /// Moves `late` round its cycle until it is whole periods after `early`, a binary digit at a
  /// time.
  void bring_into_phase(const Runs& runs) {
    const auto distance = [](const Run* run) {
      return (run->period - (run->late_generation - run->early_generation) % run->period) %
             run->period;
    };
    Runs behind;
    std::ranges::copy_if(runs, std::back_inserter(behind), distance);
    for (std::uint64_t digit = 1; !behind.empty(); digit *= 2) {
      // Not the range algorithm, whose subrange Clang 14 cannot compile.
      const auto rest = std::partition(behind.begin(), behind.end(),
                                       [&](Run* run) { return (distance(run) & digit) != 0; });
      advance({behind.begin(), rest}, &Run::late, &Run::late, digit);
      std::erase_if(behind, [&](Run* run) { return distance(run) / 2 < digit; });
    }
  }

  /// Whole periods leave `late` as it is.
  static bool late_moves(const Run& run, std::uint64_t stride) {
    const bool is_power_of_two = (run.period & (run.period - 1)) == 0;  // Without a popcount.
    return !is_power_of_two || run.period > stride;
  }

  void try_pairs(std::span<Run*> runs, std::uint64_t stride) {
    list(runs, &Run::early, &Run::next);
    for (Run* run : runs) {
      if (late_moves(*run, stride)) moves_.push_back({run->late, run->other});
    }
    worker_.advance(moves_, stride);
  }

  bool accept_if_apart(Run& run, std::uint64_t stride) const {
    const bool moved = late_moves(run, stride);
    if (equal(run.next, moved ? run.other : run.late)) return false;
    std::swap(run.early, run.next);
    if (moved) std::swap(run.late, run.other);
    run.early_generation += stride;
    return true;
  }

  /// `early` is the first generation of the cycle.
  void finish(const Run& run) const {
    if (run.early_generation > max_steps_ - run.period) return;
    *run.result = Cycle{run.early_generation, run.period};
    copy(run.early, run.board);
  }

  /// A group takes as long for a few boards as for all, and strides can be slow to meet a period.
  bool leave_if_few(Runs& runs) {
    if (runs.size() > worker_.boards_in_group() / 32) return false;
    for (Run* run : runs) *run->result = worker_.settle_alone(run->board, max_steps_);
    runs.clear();
    return true;
  }

  /// Does `work` on a group of runs and then, while they are in the cache, asks which to keep.
  void sift(Runs& runs, auto work, auto keep) const {
    const std::size_t group = worker_.boards_in_group();
    std::size_t kept = 0;
    for (std::size_t first = 0; first < runs.size(); first += group) {
      const auto some = std::span(runs).subspan(first, std::min(group, runs.size() - first));
      work(some);
      for (Run* run : some) {
        if (keep(*run)) runs[kept++] = run;
      }
    }
    runs.resize(kept);
  }

  const std::vector<Move>& list(std::span<Run*> runs, Word* Run::*from, Word* Run::*to) {
    moves_.resize(runs.size());
    std::ranges::transform(runs, moves_.begin(), [=](Run* run) {
      return Move{run->*from, run->*to};
    });
    return moves_;
  }

  void advance(std::span<Run*> runs, Word* Run::*from, Word* Run::*to, std::uint64_t generations) {
    worker_.advance(list(runs, from, to), generations);
  }

  // Every generation of a board has the same bits past the width.
  void copy(const Word* from, Word* to) const { std::copy_n(from, words_, to); }
  bool equal(const Word* a, const Word* b) const {
    return std::inner_product(a, a + words_, b, Word{0}, std::bit_or(), std::bit_xor()) == 0;
  }

  BatchWorker& worker_;
  std::size_t words_;
  std::uint64_t stride_;
  std::uint64_t max_steps_;
  std::vector<Move> moves_;
};

}  // namespace

void settle_share(BatchWorker& worker, Word* first, std::span<std::optional<Cycle>> results,
                  std::uint64_t max_steps) {
  if (worker.plan.groups != 0 && results.size() >= worker.boards_in_group() / 4) {
    return Settler(worker, max_steps).settle(first, results);
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    results[i] = worker.settle_alone(first + i * worker.words_in_board(), max_steps);
  }
}

}  // namespace lanelife::analysis
