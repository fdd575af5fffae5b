#include <lanelife/board.hpp>
#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "runtime/memory.hpp"
#include "system/memory.hpp"

namespace lanelife {
namespace {

void require_on_board(Point cell, Size size) {
  if (Box::at({}, size).contains(cell)) return;
  throw Error(ErrorCode::invalid_argument,
              "cell " + to_string(cell) + " is off the " + to_string(size) + " board");
}

/// Kernels count cells in std::ptrdiff_t. On a 32-bit CPU that limits a side to 2^30.
bool has_addressable_sides(Size size) {
  return std::max(size.width, size.height) <= PTRDIFF_MAX / 2 + 1;
}

std::uint64_t* allocate_board(Size size, std::uint64_t max_memory,
                              std::uint64_t* (*allocate)(std::size_t)) {
  require_board_size(size);
  if (!runtime::fits_in_memory(board_bytes(size), max_memory)) {  // The text is slow to make.
    runtime::require_memory(board_bytes(size), max_memory, "a " + to_string(size) + " board");
  }
  std::uint64_t* const words = allocate(board_bytes(size) / 8);
  if (words == nullptr) runtime::throw_refused(board_bytes(size));
  return words;
}

}  // namespace

std::uint64_t board_bytes(Size size) {
  if (sizeof(std::size_t) < 8 && !has_addressable_sides(size)) return UINT64_MAX;
  return runtime::saturating_product(words_per_row(size.width) * 8, size.height);
}

bool is_crowded(Box box, std::uint64_t population) {
  return board_bytes(box.size()) / sizeof(Point) <= population;
}

void require_board_size(Size size) {
  if (size.width < 1 || size.height < 1) {
    throw Error(ErrorCode::invalid_argument,
                "a board must be at least 1x1, not " + to_string(size));
  }
  if (size.width > max_coordinate || size.height > max_coordinate) {
    throw Error(ErrorCode::invalid_argument,
                "a board's sides must be below 2^62, not " + to_string(size));
  }
}

ConstBoardView::ConstBoardView(const std::uint64_t* words, Size size, std::size_t stride)
    : words_(words), size_(size), stride_(stride) {
  require_board_size(size);
  if (words == nullptr) {
    throw Error(ErrorCode::invalid_argument,
                "a view's words are null, or its board has been moved from");
  }
  if (reinterpret_cast<std::uintptr_t>(words) % 8 != 0) {
    throw Error(ErrorCode::invalid_argument, "a view needs words that are 8-byte aligned");
  }
  if (stride < words_per_row(size.width)) {
    throw Error(ErrorCode::invalid_argument, "a row of " + std::to_string(size.width) +
                                                 " cells needs a stride of at least " +
                                                 std::to_string(words_per_row(size.width)) +
                                                 " words, not " + std::to_string(stride));
  }
  if (!has_addressable_sides(size) ||
      runtime::saturating_product(stride, size.height) > PTRDIFF_MAX / 8) {
    throw Error(ErrorCode::invalid_argument, "a " + to_string(size) + " view with a stride of " +
                                                 std::to_string(stride) +
                                                 " words is larger than the address space");
  }
}

bool ConstBoardView::get(Point cell) const {
  require_on_board(cell, size_);
  return bits::get(row(cell.y), cell.x);
}

void BoardView::set(Point cell, bool alive) const {
  require_on_board(cell, size());
  bits::set(row(cell.y), cell.x, alive);
}

Board::Board(Size size, std::uint64_t max_memory)
    : size_(size),
      words_(allocate_board(size, max_memory, system::allocate_words),
             Release{board_bytes(size) / 8}) {}

Board::Board(ConstBoardView cells)
    : size_(cells.size()),
      words_(allocate_board(size_, 0, system::allocate_words_for_overwrite),
             Release{board_bytes(size_) / 8}) {
  if (cells.stride() == stride()) {
    std::copy_n(cells.data(), stride() * height(), data());
  } else {
    for (std::int64_t y = 0; y < height(); ++y) std::copy_n(cells.row(y), stride(), row(y));
  }
  if (width() % 64 == 0) return;
  const std::uint64_t tail = bits::tail_mask(width());
  const std::size_t step = stride();
  const std::size_t words = step * height();
  for (std::size_t last = step - 1; last < words; last += step) data()[last] &= tail;
}

void Board::Release::operator()(std::uint64_t* memory) const noexcept {
  system::release_words(memory, words);
}

}  // namespace lanelife
