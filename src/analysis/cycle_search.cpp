#include "analysis/cycle_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "board/storage.hpp"
#include "engine/internals.hpp"

namespace lanelife::analysis {
namespace {

/// Hashing or copying a world costs about as much as this many generations.
constexpr std::uint64_t cost_of_reading = 16;

/// The start, and the latest of those taken whenever the run has grown by a third.
constexpr std::size_t most_snapshots = 4;
/// A hash is recorded once the run has grown by this part: 1,500 for a million generations, and
/// about 17,000 for 2^64.
constexpr std::uint64_t growth_between_records = 512;
/// Beyond strides of a few hundred, looks are a small part of the time.
constexpr std::uint64_t largest_root = 128;
/// Strides that are multiples of this meet sooner on the commonest periods, and fill whole passes.
constexpr std::uint64_t stride_unit = 8;

Bounds bounds_of(const engine::Context& context, ConstBoardView board) {
  context.settings.edges.require_fit(board.size());
  return {board.size(), context.settings.edges};
}

/// Runs `search(options)`, and notes whether the caller's callback stopped it.
Settled noting_a_stop(const SettleOptions& options, const auto& search) {
  Settled result;
  SettleOptions watched = options;
  if (options.on_progress) {
    watched.on_progress = [&](std::uint64_t generation) {
      result.stopped = !options.on_progress(generation);
      return !result.stopped;
    };
  }
  result.cycle = search(watched);
  return result;
}

}  // namespace

Cursor::Cursor(engine::Context& context, const Bounds& bounds, bool reads_boards,
               std::uint64_t snapshots, runtime::Progress& progress)
    : context_(context), bounds_(bounds), reads_boards_(reads_boards), progress_(progress) {
  if (!reads_boards) return;
  const auto describe = [&] {
    return "finding the cycle of a " + to_string(bounds.size) + " board";
  };
  const std::uint64_t board = board_bytes(bounds.size);
  const std::uint64_t with_world = runtime::saturating_product(board, snapshots + 1);
  if (with_world > context.budget.available()) context.stepper->release_spare_memory();
  context.budget.require(with_world, describe);
  room_for_snapshots_ = context.budget.reserve(board * snapshots, describe);
}

void Cursor::spend(std::uint64_t generations) {
  if (allowance_ != unlimited) allowance_ -= std::min(allowance_, generations);
}

bool Cursor::go_to(std::uint64_t target, const Snapshot& earlier) {
  if (!world_ || generation() < earlier.generation || generation() > target) {
    world_.reset();  // First, so that the two are never in memory at once.
    world_ = std::make_unique<engine::World>(context_, bounds_, earlier.cells);
    started_at_ = earlier.generation;
  }
  const auto go_on = [this](std::uint64_t /*done*/) { return progress_.poll(generation()); };
  while (generation() < target) {
    if (allowance_ == 0 || !go_on(0)) return false;
    spend(world_->advance(std::min(target - generation(), allowance_), go_on));
  }
  return true;
}

Snapshot Cursor::snapshot_of(const engine::World& world, std::uint64_t generation) {
  spend(cost_of_reading);
  auto reservation = context_.budget.reserve(reads_boards_ ? 0 : world.bytes_of_copy(),
                                             [] { return "finding the cycle of the pattern"; });
  return {generation, reads_boards_ ? world.copy_board() : world.copy_cells(),
          std::move(reservation)};
}

std::uint64_t Cursor::hash() {
  spend(cost_of_reading);
  if (reads_boards_) return lanelife::hash(world_->board());
  // Runs are the same whatever the layout, and wherever the window is.
  std::uint64_t sum = 0;
  world_->borrow_cells().for_each_run([&](Point first, std::int64_t length) {
    const std::array run{first.x, first.y, length};
    sum += XXH3_64bits(run.data(), sizeof run);
  });
  return sum;
}

bool Cursor::matches(const Snapshot& other) {
  if (reads_boards_) return other.cells.view(bounds_.box()).value() == world_->board();
  // Not CellSet's ==, which would list the runs of both in memory that no budget counts.
  if (other.cells.population() != world_->population()) return false;
  bool all_alive = true;
  other.cells.for_each_run([&](Point first, std::int64_t length) {
    for (std::int64_t x = 0; x < length && all_alive; ++x) {
      all_alive = world_->get(first + Point{x, 0});
    }
  });
  return all_alive;
}

CycleSearch::CycleSearch(engine::Context& context, ConstBoardView start,
                         runtime::Progress& progress)
    : cursor_(context, bounds_of(context, start), true, most_snapshots + 1, progress) {
  snapshots_.push_back({0, CellSet(Board(start), Bounds{start.size()}.box().corner())});
}

CycleSearch::CycleSearch(Universe& start, runtime::Progress& progress, std::uint64_t hash_mask)
    : cursor_(*engine::Internals::context(start), start.bounds(),
              engine::Internals::world(start).is_read_as_board(), most_snapshots + 1, progress),
      hash_mask_(hash_mask) {
  snapshots_.push_back(cursor_.snapshot_of(engine::Internals::world(start), 0));
}

bool CycleSearch::find_period(std::uint64_t limit) {
  while (!has_period() && ruled_out_ < limit) {
    if (ruled_out_ == limit_) limit_ = std::max(limit, look_at_);
    if (!candidate_) {
      if (!cursor_.go_to(look_at_, snapshots_.back())) return false;
      look();
    }
    if (candidate_ && !try_candidate()) return false;
    if (!has_period()) plan_next_look();
  }
  return true;
}

void CycleSearch::look() {
  latest_hash_ = cursor_.hash() & hash_mask_;
  std::set<std::uint64_t> periods;
  std::uint64_t latest_match = 0;
  for (auto [record, end] = records_.equal_range(latest_hash_); record != end; ++record) {
    latest_match = std::max(latest_match, record->second);
    const std::uint64_t distance = look_at_ - record->second;
    for (std::uint64_t divisor = 1; divisor <= distance / divisor; ++divisor) {
      if (distance % divisor == 0) periods.insert({divisor, distance / divisor});
    }
  }
  if (!periods.empty()) candidate_ = {cursor_.snapshot(), std::move(periods), latest_match};
}

// If no period is right, the cursor goes back to where it looked.
bool CycleSearch::try_candidate() {
  auto& [here, periods, latest_match] = *candidate_;
  for (; !periods.empty(); periods.erase(periods.begin())) {
    if (!cursor_.go_to(here.generation + *periods.begin(), here)) return false;
    if (!cursor_.matches(here)) continue;
    period_ = *periods.begin();
    on_cycle_ = here.generation;
    while (snapshots_.back().generation > latest_match) snapshots_.pop_back();
    break;
  }
  if (!has_period()) cursor_.go_to(here.generation, here);
  candidate_.reset();
  return true;
}

// Random strides can miss a cycle, so past the limit the search looks at every generation:
//
//   limit - period     a record                 limit       its repeat
//         |----- d -------|-------- ... ----------|----- d -------|
//
// If transient + period <= limit, then limit - period is on the cycle, and so is the first record
// from there on. Its distance d is less than the widest gap between records. So that many looks
// past the limit either meet its repeat, or prove that there is no such cycle.
void CycleSearch::plan_next_look() {
  const std::uint64_t now = look_at_;
  if (now <= limit_) {
    const bool last = now == limit_;
    if (last || now - latest_record_ >= now / growth_between_records) {
      records_.emplace(latest_hash_, now);
      widest_gap_ = std::max(widest_gap_, now - std::exchange(latest_record_, now));
    }
    if (last || now - snapshots_.back().generation > now / 4) {
      if (snapshots_.size() == most_snapshots) snapshots_.erase(snapshots_.begin() + 1);
      snapshots_.push_back(cursor_.snapshot());
    }
  }
  look_at_ += now < limit_ ? std::min(next_stride(now), limit_ - now) : 1;
  if (look_at_ > limit_ && look_at_ - limit_ >= widest_gap_) ruled_out_ = limit_;
}

// Around the square root of the generation, which balances the looks against the overshoot.
std::uint64_t CycleSearch::next_stride(std::uint64_t now) {
  const std::uint64_t root =
      std::min(static_cast<std::uint64_t>(std::sqrt(static_cast<double>(now))), largest_root);
  const std::uint64_t stride = 1 + root + random_() % (2 * root + 1);
  return stride < 2 * stride_unit ? stride : stride - stride % stride_unit;
}

// Ends with one snapshot, which is before the cycle or else is the start.
bool CycleSearch::rewind_to_before_cycle() {
  while (on_cycle_ != 0 && !partner_) {
    const Snapshot& snapshot = snapshots_.back();
    if (!cursor_.go_to(snapshot.generation + period_, snapshot)) return false;
    if (cursor_.matches(snapshot)) {
      on_cycle_ = snapshot.generation;
      if (on_cycle_ != 0) snapshots_.pop_back();
    } else {
      snapshots_.erase(snapshots_.begin(), snapshots_.end() - 1);
      partner_ = cursor_.snapshot();
    }
  }
  return true;
}

bool CycleSearch::find_transient(std::uint64_t limit) {
  if (period_ > limit) return true;
  if (!rewind_to_before_cycle()) return false;

  Snapshot& before = snapshots_.back();
  const std::uint64_t latest_useful = limit - period_;
  while (on_cycle_ - before.generation > 1 && before.generation < latest_useful) {
    if (!middle_) {
      const std::uint64_t middle =
          std::min(before.generation + (on_cycle_ - before.generation) / 2, latest_useful);
      if (!cursor_.go_to(middle, partner_->generation <= middle ? *partner_ : before)) return false;
      middle_ = cursor_.snapshot();
    }
    if (!cursor_.go_to(middle_->generation + period_, *partner_)) return false;
    if (cursor_.matches(*middle_)) {
      on_cycle_ = middle_->generation;
    } else {
      partner_ = cursor_.snapshot();
      before = std::move(*middle_);
    }
    middle_.reset();
  }
  return true;
}

std::optional<Cycle> CycleSearch::settle(std::uint64_t limit) {
  if (!find_period(limit) || (has_period() && !find_transient(limit))) return std::nullopt;
  const bool found = has_period() && period_ <= limit && on_cycle_ <= limit - period_;
  // No snapshot is left that is later than either.
  const bool arrived = cursor_.go_to(found ? on_cycle_ : limit, snapshots_.back());
  return found && arrived ? std::optional(cycle()) : std::nullopt;
}

std::optional<Cycle> settle_board(engine::Context& context, BoardView board,
                                  const SettleOptions& options) {
  const auto callers_board = context.reserve_for_callers_cells(
      board_bytes(board.size()), [&] { return "a " + to_string(board.size()) + " board"; });
  runtime::Progress progress(options.on_progress);
  CycleSearch search(context, board, progress);
  const std::optional<Cycle> cycle = search.settle(options.max_steps);
  copy_cells(search.cursor().take_world()->board(), Box::at({}, board.size()), board, {});
  return cycle;
}

}  // namespace lanelife::analysis

namespace lanelife {

std::optional<Cycle> settle(Engine& engine, BoardView board, const SettleOptions& options) {
  return analysis::settle_board(*engine::Internals::context(engine), board, options);
}

std::optional<Cycle> settle(Universe& universe, const SettleOptions& options) {
  runtime::Progress progress(options.on_progress);
  analysis::CycleSearch search(universe, progress);
  const std::optional<Cycle> cycle = search.settle(options.max_steps);
  const std::uint64_t generation = search.cursor().generation();
  engine::Internals::replace_world(universe, generation, search.cursor().take_world());
  return cycle;
}

Settled settle_or_stop(Engine& engine, BoardView board, const SettleOptions& options) {
  return analysis::noting_a_stop(options,
                                 [&](const auto& own) { return settle(engine, board, own); });
}

Settled settle_or_stop(Universe& universe, const SettleOptions& options) {
  return analysis::noting_a_stop(options, [&](const auto& own) { return settle(universe, own); });
}

}  // namespace lanelife
