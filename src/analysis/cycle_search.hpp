// Finds a run's exact transient and period, in the memory of a few generations. Hashing a world
// costs as much as tens of generations, so the search seldom does it. It calls that a look.
//
// 1. Look at uneven strides, and record some of the hashes. Two looks are equal once both are on
//    the cycle and a multiple of the period apart.
// 2. Step on through the divisors of that distance. The first to bring the same cells back is the
//    period. If none does, the hashes were equal by chance.
// 3. Bisect from a snapshot for the first generation that equals the one a period later.
//
// Chance decides how soon two looks are equal, but never the result: plan_next_look() shows why.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>
#include <lanelife/cycle.hpp>
#include <lanelife/settle.hpp>

#include "batch/scheduler.hpp"
#include "engine/world.hpp"
#include "runtime/memory.hpp"
#include "runtime/progress.hpp"

namespace lanelife::analysis {

/// A copy of one generation.
struct Snapshot {
  std::uint64_t generation;
  CellSet cells;
  runtime::MemoryBudget::Reservation reservation{};
};

/// A world that can go to any generation of its run, by stepping on from a snapshot. It can be made
/// to pause on the way, by its progress or by an allowance of generations.
class Cursor {
 public:
  /// It has no cells until the first go_to(). If it `reads_boards`, in a finite world, it reserves
  /// room for `snapshots` now, and throws if there is none. Others are reserved as they are taken.
  Cursor(engine::Context& context, const Bounds& bounds, bool reads_boards, std::uint64_t snapshots,
         runtime::Progress& progress);

  /// Steps from `earlier`, or from where it is if that is on the way. Returns false if it paused
  /// before `target`, and the same call then goes on from there.
  bool go_to(std::uint64_t target, const Snapshot& earlier);
  /// From now on it pauses after this many generations. Hashes and snapshots count as some too.
  void allow(std::uint64_t generations) { allowance_ = generations; }
  static constexpr std::uint64_t unlimited = UINT64_MAX;

  [[nodiscard]] std::uint64_t generation() const { return started_at_ + world_->age(); }
  [[nodiscard]] Snapshot snapshot() { return snapshot_of(*world_, generation()); }
  /// The same, of another world with these bounds.
  [[nodiscard]] Snapshot snapshot_of(const engine::World& world, std::uint64_t generation);
  /// Equal cells give equal hashes.
  [[nodiscard]] std::uint64_t hash();
  /// Compares cell for cell.
  [[nodiscard]] bool matches(const Snapshot& other);

  [[nodiscard]] std::unique_ptr<engine::World> take_world() { return std::move(world_); }

 private:
  void spend(std::uint64_t generations);

  engine::Context& context_;
  Bounds bounds_;
  bool reads_boards_;
  runtime::Progress& progress_;
  runtime::MemoryBudget::Reservation room_for_snapshots_;
  std::unique_ptr<engine::World> world_;
  std::uint64_t started_at_ = 0;  ///< The generation at which the world's age was 0.
  std::uint64_t allowance_ = unlimited;
};

/// A method that returns false has paused with its cursor. Call it again to go on.
class CycleSearch {
 public:
  /// Both copy the start, and throw if there is no memory for the search. Only the bits of
  /// `hash_mask` are used of a hash, which changes no result. Tests clear some.
  CycleSearch(engine::Context& context, ConstBoardView start, runtime::Progress& progress);
  CycleSearch(Universe& start, runtime::Progress& progress, std::uint64_t hash_mask = UINT64_MAX);

  /// Looks until it has the period, or has shown that transient + period is over `limit`.
  bool find_period(std::uint64_t limit);
  [[nodiscard]] bool has_period() const { return period_ != 0; }
  /// Until there is a period: transient + period is known to be over this.
  [[nodiscard]] std::uint64_t ruled_out() const { return ruled_out_; }

  /// Needs the period. The transient is exact if transient + period is at most `limit`, and
  /// otherwise only known to be too late.
  bool find_transient(std::uint64_t limit);
  [[nodiscard]] Cycle cycle() const { return {on_cycle_, period_}; }

  /// All of the above, leaving the cursor at the transient, at the limit, or where it paused.
  std::optional<Cycle> settle(std::uint64_t limit);

  [[nodiscard]] Cursor& cursor() { return cursor_; }

 private:
  /// A look whose hash had been recorded, and the periods that are still to be tried from it.
  struct Candidate {
    Snapshot here;
    std::set<std::uint64_t> periods;
    std::uint64_t latest_match;  ///< The generation of the last record with that hash.
  };

  void look();
  bool try_candidate();
  void plan_next_look();
  std::uint64_t next_stride(std::uint64_t now);
  bool rewind_to_before_cycle();

  Cursor cursor_;
  std::uint64_t hash_mask_ = UINT64_MAX;
  std::vector<Snapshot> snapshots_;  ///< In order. The first is the start, until step 3.

  std::minstd_rand random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same strides every time.
  std::uint64_t limit_ = 0;
  std::uint64_t ruled_out_ = 0;
  std::uint64_t look_at_ = 0;
  std::uint64_t latest_hash_ = 0;
  std::unordered_multimap<std::uint64_t, std::uint64_t> records_;  ///< From hash to generation.
  std::uint64_t latest_record_ = 0;
  std::uint64_t widest_gap_ = 0;  ///< Between two records.

  std::optional<Candidate> candidate_;
  std::uint64_t period_ = 0;

  std::uint64_t on_cycle_ = 0;  ///< The earliest generation that is known to be on the cycle.
  /// A period after the last snapshot, so that a long period is not stepped through again.
  std::optional<Snapshot> partner_;
  std::optional<Snapshot> middle_;  ///< The generation that the bisection is testing.
};

/// settle(), for callers that make their own context.
std::optional<Cycle> settle_board(engine::Context& context, BoardView board,
                                  const SettleOptions& options);

/// BatchEngine::settle(), for callers that make their own scheduler.
std::vector<std::optional<Cycle>> settle_batch(batch::Scheduler& scheduler, BatchView boards,
                                               std::span<const Rule> rules, std::uint64_t max_steps,
                                               const BatchOptions& options = {});

}  // namespace lanelife::analysis
