#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include <lanelife/export.h>
#include <lanelife/board.hpp>
#include <lanelife/geometry.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// The positions of a board's live cells, row by row from the top left, as a forward range. It
/// borrows the cells. While it is walked, only those that it has already given may change.
class LiveCells {
 public:
  class Iterator {
   public:
    using iterator_concept = std::forward_iterator_tag;
    using iterator_category = std::input_iterator_tag;  // A Point is made, not referred to.
    using value_type = Point;
    using difference_type = std::ptrdiff_t;

    /// The end of every board.
    Iterator() = default;

    Point operator*() const { return {word_at_.x + std::countr_zero(unseen_), word_at_.y}; }

    Iterator& operator++() {
      unseen_ &= unseen_ - 1;
      find_live_word();
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }

    friend bool operator==(const Iterator& a, const Iterator& b) {
      return a.unseen_ == b.unseen_ && (a.unseen_ == 0 || a.word_at_ == b.word_at_);
    }

   private:
    friend LiveCells;

    explicit Iterator(ConstBoardView board)
        : row_(board.data()), size_(board.size()), stride_(board.stride()) {
      find_live_word();
    }

    void find_live_word() {
      while (unseen_ == 0) {
        word_at_.x += 64;
        if (word_at_.x >= size_.width) {
          word_at_ = {0, word_at_.y + 1};
          if (word_at_.y == size_.height) return;
          row_ += stride_;
        }
        const std::int64_t past_width = word_at_.x + 64 - size_.width;
        unseen_ = row_[word_at_.x / 64];
        if (past_width > 0) unseen_ &= ~std::uint64_t{0} >> past_width;
      }
    }

    const std::uint64_t* row_ = nullptr;
    Size size_;
    std::size_t stride_ = 0;
    Point word_at_{-64, 0};     ///< The cell in the current word's lowest bit.
    std::uint64_t unseen_ = 0;  ///< That word's live cells from this one on. 0 at the end.
  };

  explicit LiveCells(ConstBoardView board) : board_(board) {}

  [[nodiscard]] Iterator begin() const { return Iterator(board_); }
  [[nodiscard]] Iterator end() const { return {}; }

 private:
  ConstBoardView board_;
};

/// For `for (Point cell : live_cells(board))`.
inline LiveCells live_cells(ConstBoardView board) { return LiveCells(board); }
/// A temporary board would be gone before the loop began.
LiveCells live_cells(const Board&&) = delete;

}  // namespace lanelife
LANELIFE_END_EXPORTS
