#include <algorithm>

#include <lanelife/error.hpp>
#include <lanelife/history.hpp>

#include "analysis/cycle_search.hpp"
#include "board/storage.hpp"
#include "engine/internals.hpp"
#include "runtime/memory.hpp"

namespace lanelife {

struct RepeatDetector::State {
  analysis::Start start;
  std::uint64_t searched = 0;  ///< The limit of the latest search.
  std::optional<Cycle> cycle{};
};

RepeatDetector::RepeatDetector(Engine& engine, ConstBoardView start)
    : state_(std::make_unique<State>(
          State{analysis::Start::of(engine::Internals::workshop(engine), start)})) {}

RepeatDetector::RepeatDetector(Universe& universe)
    : state_(std::make_unique<State>(State{analysis::Start::of(universe)})) {}

RepeatDetector::RepeatDetector(RepeatDetector&& other) noexcept = default;
RepeatDetector& RepeatDetector::operator=(RepeatDetector&& other) noexcept = default;
RepeatDetector::~RepeatDetector() = default;

std::optional<Cycle> RepeatDetector::cycle_by(std::uint64_t generation) {
  auto& [start, searched, cycle] = *state_;
  if (!cycle && generation > searched) {
    // Doubling keeps all the searches together within a few times the last.
    const std::uint64_t limit = std::max(generation, runtime::saturating_product(searched, 2));
    cycle = analysis::search_for_cycle(start, {.max_steps = limit}).cycle;
    searched = limit;
  }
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
  const std::uint64_t limit =
      runtime::memory_limit(engine::Internals::workshop(*engine_).max_memory);
  const std::uint64_t bytes = board_bytes(current_.board.size()) + sizeof(Board);
  std::vector<Board> boards;
  for (const Generation& generation : *this) {
    runtime::require_memory((boards.size() + 1) * bytes, limit, "the history");
    boards.push_back(generation.board);
  }
  return boards;
}

}  // namespace lanelife
