#include "io/collectors.hpp"

#include <algorithm>
#include <utility>

#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

constexpr std::uint64_t never = UINT64_MAX;

std::uint64_t runs_before_board(Size board, std::uint64_t max_memory) {
  // At this rate the runs have taken at most an eighth of the board's memory when it replaces them.
  constexpr std::uint64_t board_bytes_per_run = 256;
  const std::uint64_t bytes =
      runtime::saturating_product(words_per_row(board.width) * sizeof(std::uint64_t), board.height);
  return runtime::fits_in_memory(bytes, max_memory) ? bytes / board_bytes_per_run + 1 : never;
}

}  // namespace

CellCollector::CellCollector(Size claimed, std::uint64_t max_memory)
    : claimed_(claimed),
      max_memory_(max_memory),
      runs_until_board_(runs_before_board(claimed, max_memory)),
      runs_(max_memory) {}

void CellCollector::add_sparse_run(Point start, std::int64_t length) {
  if (!within_claim(start, length)) runs_until_board_ = never;
  if (board_) {
    CellSet(std::move(*board_)).for_each_run([&](Point from, std::int64_t cells) {
      runs_.add_run(from, cells);
    });
    board_.reset();
  }
  runs_.add_run(start, length);
  if (--runs_until_board_ == 0) {
    CellSet so_far = std::exchange(runs_, CellSet::Builder(max_memory_)).finish();
    board_ = std::move(so_far).to_board(Box::at({}, claimed_), max_memory_);
  }
}

CellSet CellCollector::finish() && {
  return board_ ? CellSet(std::move(*board_)) : std::move(runs_).finish();
}

RunSorter::RunSorter(std::uint64_t max_memory) : max_memory_(runtime::memory_limit(max_memory)) {}

void RunSorter::add(Point cell) {
  if (!runs_.empty() && runs_.back().y == cell.y && runs_.back().end == cell.x) {
    ++runs_.back().end;
    return;
  }
  runtime::require_memory((runs_.size() + 1) * sizeof(Run), max_memory_, "the pattern");
  runs_.push_back({cell.y, cell.x, cell.x + 1});
}

CellSet RunSorter::finish() && {
  const auto reading_order = [](const Run& a, const Run& b) {
    return a.y != b.y ? a.y < b.y : a.left < b.left;
  };
  if (!std::ranges::is_sorted(runs_, reading_order)) std::ranges::sort(runs_, reading_order);

  CellSet::Builder cells(max_memory_);
  while (!runs_.empty()) {
    Run run = runs_.front();
    while (!runs_.empty() && runs_.front().y == run.y && runs_.front().left <= run.end) {
      run.end = std::max(run.end, runs_.front().end);
      runs_.pop_front();
    }
    cells.add_run({run.left, run.y}, run.end - run.left);
  }
  return std::move(cells).finish();
}

}  // namespace lanelife::io
