// Packed cells, owned or borrowed, counted from (0, 0) at the top left.
//
// Cell (x, y) is bit x % 64 of word y * stride + x / 64:
//
//            word 0        word 1         padding up to the stride
//   row y    x = 0 .. 63   x = 64 .. 99 |
//            bit 0 .. 63   bit 0 .. 35  | bits 36 .. 63 are past a width of 100
//
// Bits past the width are zero in a Board. In a view they are ignored and preserved, and words
// past a row's last one are never touched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <lanelife/export.h>
#include <lanelife/geometry.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// The words that hold one row: the least stride.
constexpr std::size_t words_per_row(std::int64_t width) {
  return (static_cast<std::size_t>(width) + 63) / 64;
}

/// Cells in someone else's memory, for reading.
class ConstBoardView {
 public:
  /// `stride` is in words. Throws for a null or misaligned pointer, an empty size or a stride
  /// shorter than a row.
  ConstBoardView(const std::uint64_t* words, Size size, std::size_t stride);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::int64_t width() const { return size_.width; }
  [[nodiscard]] std::int64_t height() const { return size_.height; }
  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] const std::uint64_t* data() const { return words_; }
  /// The first word of row `y`, which is not checked.
  [[nodiscard]] const std::uint64_t* row(std::int64_t y) const {
    return words_ + static_cast<std::size_t>(y) * stride_;
  }

  /// Throws for a cell off the board.
  [[nodiscard]] bool get(Point cell) const;

 private:
  friend class Board;
  /// For a Board's own words, which need no checks.
  ConstBoardView(const std::uint64_t* words, Size size)
      : words_(words), size_(size), stride_(words_per_row(size.width)) {}

  const std::uint64_t* words_;
  Size size_;
  std::size_t stride_;
};

/// Cells in someone else's memory, for reading and writing. Like a span, it is cheap to copy.
class BoardView {
 public:
  /// Throws as a ConstBoardView does.
  BoardView(std::uint64_t* words, Size size, std::size_t stride) : cells_(words, size, stride) {}

  [[nodiscard]] Size size() const { return cells_.size(); }
  [[nodiscard]] std::int64_t width() const { return cells_.width(); }
  [[nodiscard]] std::int64_t height() const { return cells_.height(); }
  [[nodiscard]] std::size_t stride() const { return cells_.stride(); }
  [[nodiscard]] std::uint64_t* data() const { return row(0); }
  [[nodiscard]] std::uint64_t* row(std::int64_t y) const {
    return const_cast<std::uint64_t*>(cells_.row(y));  // The constructor got it mutable.
  }

  /// Both throw for a cell off the board.
  [[nodiscard]] bool get(Point cell) const { return cells_.get(cell); }
  void set(Point cell, bool alive = true) const;

  operator ConstBoardView() const { return cells_; }

 private:
  friend class Board;
  explicit BoardView(ConstBoardView cells) : cells_(cells) {}

  ConstBoardView cells_;
};

/// Cells that own their memory. A Board converts to either view.
class Board {
 public:
  /// All dead. Throws, before it allocates, if the size is empty or needs more than `max_memory`.
  explicit Board(Size size, std::uint64_t max_memory = 0);
  /// A copy of the viewed cells.
  explicit Board(ConstBoardView cells);

  /// Rows of `.` or `0` for dead and `#` or `1` for alive, apart by spaces or line breaks:
  /// ".#. ..# ###" is a glider. Short rows are padded with dead cells.
  static Board from_text(std::string_view text);
  /// Cell (x, y) has the index y * width + x.
  static Board from_indices(Size size, std::span<const std::uint64_t> alive);
  static Board from_indices(Size size, std::initializer_list<std::uint64_t> alive) {
    return from_indices(size, std::span(alive.begin(), alive.size()));
  }

  Board(const Board& other) : Board(other.view()) {}
  Board& operator=(const Board& other) { return *this = Board(other); }
  /// What is left behind can only be assigned to or destroyed.
  Board(Board&&) noexcept = default;
  Board& operator=(Board&&) noexcept = default;
  ~Board() = default;

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::int64_t width() const { return size_.width; }
  [[nodiscard]] std::int64_t height() const { return size_.height; }
  [[nodiscard]] std::size_t stride() const { return words_per_row(size_.width); }
  [[nodiscard]] std::uint64_t* data() { return words_.get(); }
  [[nodiscard]] const std::uint64_t* data() const { return words_.get(); }
  [[nodiscard]] std::uint64_t* row(std::int64_t y) {
    return data() + static_cast<std::size_t>(y) * stride();
  }
  [[nodiscard]] const std::uint64_t* row(std::int64_t y) const {
    return data() + static_cast<std::size_t>(y) * stride();
  }

  [[nodiscard]] bool get(Point cell) const { return view().get(cell); }
  void set(Point cell, bool alive = true) { view().set(cell, alive); }

  [[nodiscard]] BoardView view() { return BoardView(std::as_const(*this).view()); }
  [[nodiscard]] ConstBoardView view() const {
    if (words_) return {data(), size_};
    return {data(), size_, stride()};  // Throws, since the board has been moved from.
  }
  operator BoardView() & { return view(); }
  operator ConstBoardView() const& { return view(); }

 private:
  struct Release {
    std::size_t words;
    void operator()(std::uint64_t* memory) const noexcept;
  };

  Size size_;
  std::unique_ptr<std::uint64_t, Release> words_;
};

std::uint64_t population(ConstBoardView board);

/// The smallest box around the live cells, if there are any.
std::optional<Box> bounding_box(ConstBoardView board);

/// Depends on the size and the cells alone, not on the stride or the machine.
std::uint64_t hash(ConstBoardView board);

/// Equal in size and in every cell.
bool operator==(ConstBoardView a, ConstBoardView b);

/// `.` for dead and `#` for alive, with a line break after each row.
std::string to_string(ConstBoardView board);

/// The pattern on a larger board, with its corner at (size - pattern) / 2, rounded down.
Board centred(ConstBoardView pattern, Size size);

/// The array languages' rotation, which wraps: cell p of the result is cell p + offset of `board`.
/// An offset of {1, 0} moves every row left by one, and {0, 1} moves the rows up. It is also
/// called rolled(); turned() is the one that turns a board.
Board rotated(ConstBoardView board, Point offset);

}  // namespace lanelife
LANELIFE_END_EXPORTS
