// Finds the cycles of a batch's boards in groups. Comparing after every generation would cost more
// than the generation, so boards go a stride of 8 to 128 generations at a time. After each stride,
// those that are not done are packed into full groups again.
//
//   1. Stride until a board equals itself one stride before, or at the latest power of two (Brent's
//      method). It is then in its cycle. One that reaches the limit may be too, and also goes on.
//   2. Step a generation at a time until the board comes back, which gives the period.
//   3. Pair an earlier generation with the one in the cycle that is whole periods later. The two
//      first become equal at the transient, which is found by halving the stride.
//
// Nothing is hashed. Once only a few long-lived boards are left, each gets a CycleSearch instead.
#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>
#include <vector>

#include "analysis/cycle_search.hpp"

namespace lanelife {
namespace analysis {
namespace {

using batch::Move;
using batch::Worker;
using kernel::Word;

// What settling in groups keeps for each board: so many other generations, and some bytes more.
constexpr std::size_t spare_boards = 4;
constexpr std::size_t bookkeeping_bytes = 184;

/// The search for one board's cycle. Its four spare boards change roles by swapping pointers.
struct Search {
  Word* board;  ///< The caller's, which stays at generation 0 until the period is known.
  const Rule* rule;
  std::optional<Cycle>* result;
  Word* early = nullptr;  ///< A generation before the cycle, or at its start.
  Word* late = nullptr;   ///< The furthest so far, and from step 2 on, one in the cycle.
  Word* next = nullptr;   ///< Receives the result of a stride.
  Word* other = nullptr;  ///< The snapshot, and afterwards what follows `late`.
  std::uint64_t early_generation = 0;
  std::uint64_t late_generation = 0;
  std::uint64_t period = 0;
  bool is_early_recent = false;  ///< The transient is at most a stride after `early`.
};
using Searches = std::vector<Search*>;

static_assert(sizeof(Search) + 6 * sizeof(void*) + 2 * sizeof(Move) <= bookkeeping_bytes);

void settle_alone(Worker& worker, const Search& search, std::uint64_t max_steps) {
  worker.poll();
  const auto go_on = [&](std::uint64_t /*generation*/) {
    worker.poll();
    return true;
  };
  *search.result =
      settle_board(worker.context(*search.rule), worker.view(search.board), {max_steps, go_on});
}

/// Larger boards live longer, so they get longer strides. A power of two can be halved down to 1,
/// and is a multiple of most periods.
std::uint64_t stride_for(Size size) {
  return std::clamp<std::uint64_t>(2 * std::bit_ceil<std::uint64_t>(size.width), 8, 128);
}

class GroupSettler {
 public:
  GroupSettler(Worker& worker, std::uint64_t max_steps)
      : worker_(worker),
        words_(worker.words_in_board()),
        stride_(stride_for(worker.plan.size)),
        max_steps_(max_steps) {}

  void settle(std::span<Search> searches) {
    Searches all;
    Word* spare = worker_.spare_words();
    for (Search& search : searches) {
      for (Word** const role : {&search.early, &search.late, &search.next, &search.other}) {
        *role = std::exchange(spare, spare + words_);
      }
      all.push_back(&search);
    }
    find_transients(find_periods(enter_cycles(std::move(all))));
  }

 private:
  /// Leaves `late` in the cycle, or at the limit.
  Searches enter_cycles(Searches active) {
    for (Search* search : active) copy(search->board, search->late);
    Searches stopped;
    std::uint64_t generation = 0;
    while (!active.empty() && generation < max_steps_) {
      if (generation >= 128 * stride_ && finish_alone_if_few(active)) break;
      const std::uint64_t stride = std::min(stride_, max_steps_ - generation);
      const bool is_snapshot = std::has_single_bit(generation);
      filter_by_group(
          active,
          [&](std::span<Search*> some) { advance(some, &Search::late, &Search::next, stride); },
          [&](Search& search) {
            if (generation > 0 && stride == stride_ && equal(search.next, search.late)) {
              search.is_early_recent = true;
              search.early_generation = generation - stride_;
              search.late_generation = generation;
              stopped.push_back(&search);
              return false;
            }
            const bool is_back = generation > stride_ && equal(search.next, search.other);
            if (is_snapshot) copy(search.late, search.other);
            search.early = std::exchange(search.late, std::exchange(search.next, search.early));
            search.late_generation = generation + stride;
            if (is_back) stopped.push_back(&search);
            return !is_back;
          });
      generation += stride;
    }
    stopped.insert(stopped.end(), active.begin(), active.end());
    return stopped;
  }

  /// Returns those that have a period within the limit, and leaves the others at the limit.
  Searches find_periods(Searches active) {
    Searches periodic;
    std::vector<Move> goals;
    std::vector<std::uint64_t> arrivals;
    for (std::uint64_t done = 0; !active.empty() && done < max_steps_;) {
      if (done >= 16 * stride_ && finish_alone_if_few(active)) break;
      // Most periods are 1 or 2. Later spans are long, to pay for packing the groups again.
      const std::uint64_t span =
          std::min(done == 0 ? 2 : std::max(stride_, done / 2), max_steps_ - done);
      std::size_t place = 0;
      const auto step_to_goals = [&](std::span<Search*> some) {
        goals = list(some, &Search::late, &Search::late);
        arrivals.resize(some.size());
        place = 0;
        const auto from = done == 0 ? &Search::late : &Search::next;
        worker_.advance_to(list(some, from, &Search::next), goals, span, arrivals);
      };
      filter_by_group(active, step_to_goals, [&](Search& search) {
        const std::uint64_t arrival = arrivals[place++];
        if (arrival == 0) return true;
        search.period = done + arrival;
        periodic.push_back(&search);
        return false;
      });
      done += span;
    }
    for (Search* search : active) copy(search->late, search->board);
    return periodic;
  }

  void find_transients(Searches searches) {
    for (Search* search : searches) {
      if (!search->is_early_recent) copy(search->board, search->early);
      // In case transient + period turns out to be over the limit.
      if (search->late_generation == max_steps_) copy(search->late, search->board);
    }
    bring_into_phase(searches);
    std::erase_if(searches, [&](const Search* search) {
      const bool starts_in_cycle = equal(search->early, search->late);
      if (starts_in_cycle) finish(*search);
      return starts_in_cycle;
    });

    Searches distant;
    std::ranges::copy_if(searches, std::back_inserter(distant),
                         [](const Search* search) { return !search->is_early_recent; });
    while (!distant.empty()) {
      filter_by_group(
          distant, [&](std::span<Search*> some) { try_pairs(some, stride_); },
          [&](Search& search) {
            // The second test only keeps a faulty kernel from running for ever.
            return accept_if_apart(search, stride_) &&
                   search.early_generation < search.late_generation;
          });
    }

    const auto bisect = [&](std::span<Search*> some) {
      for (std::uint64_t stride = stride_ / 2; stride > 0; stride /= 2) {
        try_pairs(some, stride);
        for (Search* search : some) accept_if_apart(*search, stride);
      }
      advance(some, &Search::early, &Search::early, 1);
    };
    filter_by_group(searches, bisect, [&](Search& search) {
      ++search.early_generation;
      finish(search);
      return false;
    });
  }

  /// Moves `late` round its cycle until it is whole periods after `early`, a binary digit at a
  /// time.
  void bring_into_phase(const Searches& searches) {
    const auto distance = [](const Search* search) {
      return (search->period -
              (search->late_generation - search->early_generation) % search->period) %
             search->period;
    };
    Searches behind;
    std::ranges::copy_if(searches, std::back_inserter(behind), distance);
    for (std::uint64_t digit = 1; !behind.empty(); digit *= 2) {
      // Not the range algorithm, whose subrange Clang 14 cannot compile.
      const auto rest = std::partition(behind.begin(), behind.end(), [&](Search* search) {
        return (distance(search) & digit) != 0;
      });
      advance({behind.begin(), rest}, &Search::late, &Search::late, digit);
      std::erase_if(behind, [&](Search* search) { return distance(search) / 2 < digit; });
    }
  }

  /// A stride of whole periods leaves `late` as it is.
  static bool late_moves(const Search& search, std::uint64_t stride) {
    const bool is_power_of_two = (search.period & (search.period - 1)) == 0;  // Without a popcount.
    return !is_power_of_two || search.period > stride;
  }

  void try_pairs(std::span<Search*> searches, std::uint64_t stride) {
    list(searches, &Search::early, &Search::next);
    for (Search* search : searches) {
      if (late_moves(*search, stride))
        moves_.push_back({search->late, search->other, search->rule});
    }
    worker_.advance(moves_, stride);
  }

  bool accept_if_apart(Search& search, std::uint64_t stride) const {
    const bool moved = late_moves(search, stride);
    if (equal(search.next, moved ? search.other : search.late)) return false;
    std::swap(search.early, search.next);
    if (moved) std::swap(search.late, search.other);
    search.early_generation += stride;
    return true;
  }

  /// `early` is the first generation of the cycle.
  void finish(const Search& search) const {
    if (search.early_generation > max_steps_ - search.period) return;
    *search.result = Cycle{search.early_generation, search.period};
    copy(search.early, search.board);
  }

  /// A group takes as long for a few boards as for all, and strides can be slow to meet a period.
  bool finish_alone_if_few(Searches& searches) {
    if (searches.size() > worker_.boards_in_group() / 32) return false;
    for (Search* search : searches) settle_alone(worker_, *search, max_steps_);
    searches.clear();
    return true;
  }

  /// Does `work` on a group of searches and then, while they are in the cache, asks which to keep.
  void filter_by_group(Searches& searches, auto work, auto keep) const {
    const std::size_t group = worker_.boards_in_group();
    std::size_t kept = 0;
    for (std::size_t first = 0; first < searches.size(); first += group) {
      const auto some =
          std::span(searches).subspan(first, std::min(group, searches.size() - first));
      work(some);
      for (Search* search : some) {
        if (keep(*search)) searches[kept++] = search;
      }
    }
    searches.resize(kept);
  }

  const std::vector<Move>& list(std::span<Search*> searches, Word* Search::*from,
                                Word* Search::*to) {
    moves_.resize(searches.size());
    std::ranges::transform(searches, moves_.begin(), [=](Search* search) {
      return Move{search->*from, search->*to, search->rule};
    });
    return moves_;
  }

  void advance(std::span<Search*> searches, Word* Search::*from, Word* Search::*to,
               std::uint64_t generations) {
    worker_.advance(list(searches, from, to), generations);
  }

  // Every generation of a board has the same bits past the width.
  void copy(const Word* from, Word* to) const { std::copy_n(from, words_, to); }
  bool equal(const Word* a, const Word* b) const {
    return std::inner_product(a, a + words_, b, Word{0}, std::bit_or(), std::bit_xor()) == 0;
  }

  Worker& worker_;
  std::size_t words_;
  std::uint64_t stride_;
  std::uint64_t max_steps_;
  std::vector<Move> moves_;
};

/// For boards that can share a group.
void settle_together(Worker& worker, std::span<Search> searches, std::uint64_t max_steps) {
  if (worker.plan.groups != 0 && searches.size() >= worker.boards_in_group() / 4) {
    return GroupSettler(worker, max_steps).settle(searches);
  }
  for (const Search& search : searches) settle_alone(worker, search, max_steps);
}

}  // namespace

std::vector<std::optional<Cycle>> settle_batch(batch::Scheduler& scheduler, BatchView boards,
                                               std::span<const Rule> rules, std::uint64_t max_steps,
                                               const BatchOptions& options) {
  const batch::BoardRules board_rules(rules, boards);
  constexpr std::uint64_t likely_lifespan = 256;
  const batch::Scheduler::Needs needs{
      .generations = std::min(max_steps, likely_lifespan),
      .boards_alone = 8,
      .compares_groups = true,
      .spare_boards = spare_boards,
      .other_bytes = bookkeeping_bytes,
      .groups_in_share = 16};  // More keep the groups full for longer, as boards settle.
  std::vector<std::optional<Cycle>> results(boards.count());
  const auto work = [&](Worker& worker, std::size_t first, std::size_t count) {
    std::vector<Search> searches;
    searches.reserve(count);
    for (std::size_t i = first; i < first + count; ++i) {
      searches.push_back(
          {boards.data() + i * worker.words_in_board(), board_rules.of(i), &results[i]});
    }
    batch::for_each_compatible_set(std::span(searches), [&](std::span<Search> some) {
      settle_together(worker, some, max_steps);
    });
  };
  if (!scheduler.run(boards, needs, options, work)) results.clear();
  return results;
}

}  // namespace analysis

std::vector<std::optional<Cycle>> BatchEngine::settle(BatchView boards, std::uint64_t max_steps,
                                                      const BatchOptions& options) {
  return settle(boards, state_->own_rule(), max_steps, options);
}

std::vector<std::optional<Cycle>> BatchEngine::settle(BatchView boards, std::span<const Rule> rules,
                                                      std::uint64_t max_steps,
                                                      const BatchOptions& options) {
  return analysis::settle_batch(*state_, boards, rules, max_steps, options);
}

}  // namespace lanelife
