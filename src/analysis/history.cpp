#include <algorithm>
#include <utility>

#include <lanelife/error.hpp>
#include <lanelife/history.hpp>

#include "analysis/cycle_search.hpp"
#include "board/storage.hpp"
#include "engine/internals.hpp"
#include "runtime/memory.hpp"

namespace lanelife {

// Each call takes the search a little further than it must, so that the answer to a later one is
// ready in time and no call has to do much.
struct RepeatDetector::State {
  /// The search may step this many generations for each that the caller goes on. That is enough for
  /// it to keep ahead even while it bisects for the transient.
  static constexpr std::uint64_t search_speed = 32;
  /// Shorter spells of stepping would be inefficient.
  static constexpr std::uint64_t least_allowance = 64;

  State(Engine& engine, ConstBoardView start)
      : context(engine::Internals::context(engine)), search(*context, start, no_progress) {}
  explicit State(Universe& start)
      : context(engine::Internals::context(start)), search(start, no_progress) {}

  /// Goes towards the cycle, or towards ruling it out up to `limit`.
  void search_to(std::uint64_t limit, std::uint64_t generations) {
    search.cursor().allow(generations);
    if (search.find_period(limit) && search.has_period() && search.find_transient(UINT64_MAX)) {
      cycle = search.cycle();
    }
  }

  void answer_for(std::uint64_t generation) {
    if (generation > search.ruled_out()) search_to(generation, analysis::Cursor::unlimited);
    if (generation > asked) {
      const std::uint64_t earned = runtime::saturating_product(generation - asked, search_speed);
      allowance = runtime::saturating_sum(allowance, earned);
      asked = generation;
    }
    if (cycle || allowance < least_allowance) return;
    const auto half_more = [](std::uint64_t value) {
      return runtime::saturating_sum(value, value / 2 + 1);
    };
    const std::uint64_t spell = std::exchange(allowance, 0);
    if (half_more(asked) > search.ruled_out()) search_to(half_more(search.ruled_out()), spell);
  }

  std::shared_ptr<engine::Context> context;
  runtime::Progress no_progress;
  analysis::CycleSearch search;
  std::uint64_t asked = 0;  ///< The latest generation so far.
  std::uint64_t allowance = 0;
  std::optional<Cycle> cycle;
};

RepeatDetector::RepeatDetector(Engine& engine, ConstBoardView start)
    : state_(std::make_unique<State>(engine, start)) {}

RepeatDetector::RepeatDetector(Universe& universe) : state_(std::make_unique<State>(universe)) {}

RepeatDetector::RepeatDetector(RepeatDetector&& other) noexcept = default;
RepeatDetector& RepeatDetector::operator=(RepeatDetector&& other) noexcept = default;
RepeatDetector::~RepeatDetector() = default;

std::optional<Cycle> RepeatDetector::cycle_by(std::uint64_t generation) {
  const std::optional<Cycle>& cycle = state_->cycle;
  if (!cycle) state_->answer_for(generation);
  return cycle && cycle->transient + cycle->period <= generation ? cycle : std::nullopt;
}

History::History(Engine& engine, ConstBoardView start, const HistoryOptions& options)
    : engine_(&engine), options_(options), current_{0, Board(start)}, ended_(options.count == 0U) {
  if (options.every == 0) {
    throw Error(ErrorCode::invalid_argument, "a history's `every` must be at least 1");
  }
  if (options.count > 1U && *options.count - 1 > UINT64_MAX / options.every) {
    throw Error(ErrorCode::invalid_argument, "a history's last generation would pass 2^64 - 1");
  }
  engine.edges().require_fit(start.size());
  if (!options.count) repeats_.emplace(engine, start);
}

void History::advance() {
  if (ended_) return;
  const std::uint64_t next = runtime::saturating_sum(current_.number, options_.every);
  if (repeats_) {
    cycle_ = repeats_->cycle_by(std::min(next, options_.max_steps));
    ended_ = cycle_ || next > options_.max_steps;
  } else {
    ended_ = current_.number / options_.every + 1 == options_.count;
  }
  if (ended_) return;
  engine_->step(current_.board, next - current_.number);
  current_.number = next;
}

std::vector<Board> History::collect() {
  const std::uint64_t limit = engine::Internals::context(*engine_)->budget.limit();
  const std::uint64_t bytes = board_bytes(current_.board.size()) + sizeof(Board);
  std::vector<Board> boards;
  for (const Generation& generation : *this) {
    runtime::require_memory((boards.size() + 1) * bytes, limit, "the history");
    boards.push_back(generation.board);
  }
  return boards;
}

}  // namespace lanelife
