// Two ways to gather a file's live cells into a CellSet, within a memory limit.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>

#include <lanelife/board.hpp>
#include <lanelife/cell_set.hpp>

namespace lanelife::io {

/// Gathers runs, in reading order and at coordinates from 0, into the smaller kind of CellSet.
///
/// A soup takes four times as much memory in runs as on a board, but a header may claim any size.
/// So the cells move to a board of the claimed size only after a number of runs in proportion to
/// that size. They move back to runs for good if one falls outside it.
class CellCollector {
 public:
  CellCollector(Size claimed, std::uint64_t max_memory);

  void add_run(Point start, std::int64_t length) {
    if (board_ && within_claim(start, length)) {
      set_run(board_->row(start.y), start.x, length);
    } else {
      add_sparse_run(start, length);
    }
  }

  [[nodiscard]] CellSet finish() &&;

 private:
  static void set_run(std::uint64_t* row, std::uint64_t x, std::uint64_t length) {
    do {
      const std::uint64_t count = std::min(length, 64 - x % 64);
      row[x / 64] |= ~std::uint64_t{0} >> (64 - count) << x % 64;
      x += count;
      length -= count;
    } while (length != 0);
  }

  [[nodiscard]] bool within_claim(Point start, std::int64_t length) const {
    return start.y < claimed_.height && length <= claimed_.width - start.x;
  }
  void add_sparse_run(Point start, std::int64_t length);

  Size claimed_;
  std::uint64_t max_memory_;
  std::uint64_t runs_until_board_;
  CellSet::Builder runs_;
  std::optional<Board> board_;
};

/// Gathers live cells that come in any order, perhaps more than once, and however far apart.
class RunSorter {
 public:
  explicit RunSorter(std::uint64_t max_memory);

  void add(Point cell);

  [[nodiscard]] CellSet finish() &&;

 private:
  struct Run {
    std::int64_t y;
    std::int64_t left;
    std::int64_t end;  ///< One past the last cell.
  };

  std::uint64_t max_memory_;
  std::deque<Run> runs_;  // Grows without a copy, and shrinks as the CellSet grows.
};

}  // namespace lanelife::io
