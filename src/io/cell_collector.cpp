#include "io/cell_collector.hpp"

#include <utility>

#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

constexpr std::uint64_t never = UINT64_MAX;

std::uint64_t runs_that_pay_for(Size board, std::uint64_t max_memory) {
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
      runs_until_board_(runs_that_pay_for(claimed, max_memory)),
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

}  // namespace lanelife::io
