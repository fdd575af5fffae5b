#include "io/formats/image.hpp"

#include <algorithm>
#include <optional>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "rule/bounds.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {

Box image_window(const Pattern& pattern) {
  // Finding the live cells of a large board takes time.
  if (pattern.bounds.finite()) return pattern.bounds.box();
  return window_around(pattern.bounds, pattern.cells.bounding_box());
}

Image::Image(const Pattern& pattern, std::uint64_t max_memory)
    : cells_(pattern.cells), window_(image_window(pattern)) {
  if (cells_.view(window_)) return;
  const Size size = window_.size();
  runtime::require_memory(board_bytes(size), max_memory, "a " + to_string(size) + " image");
}

void Image::for_each_row(std::int64_t widest, const Visitor& visit) const {
  // Copying a board's words is much faster than drawing its runs.
  constexpr std::uint64_t largest_copy = std::uint64_t{4} << 20;
  std::optional<Board> copy;
  std::optional<ConstBoardView> board = cells_.view(window_);
  if (!board) {
    if (board_bytes(window_.size()) > largest_copy) {
      draw_rows(widest, visit);
      return;
    }
    board = copy.emplace(cells_.to_board(window_, largest_copy));
  }
  for (std::int64_t y = 0; y < board->height(); ++y) {
    for (std::int64_t x = 0; x < board->width(); x += widest) {
      visit({board->row(y) + x / 64, {std::min(widest, board->width() - x), 1}, board->stride()});
    }
  }
}

void Image::draw_rows(std::int64_t widest, const Visitor& visit) const {
  const Size size = window_.size();
  // The constructor allowed the whole image, so a row needs no limit of its own.
  Board part({std::min(widest, size.width), 1}, UINT64_MAX);
  Point corner;  // Of the part, in the image.
  const auto part_end = [&] { return corner.x + std::min(widest, size.width - corner.x); };
  const auto finish_part = [&] {
    visit({part.data(), {part_end() - corner.x, 1}, part.stride()});
    std::fill_n(part.data(), part.stride(), 0);
    corner = part_end() == size.width ? Point{0, corner.y + 1} : Point{part_end(), corner.y};
  };
  cells_.for_each_run([&](Point start, std::int64_t length) {
    Point cell = start - window_.corner();
    for (const std::int64_t end = cell.x + length; cell.x < end;) {
      while (corner.y < cell.y || part_end() <= cell.x) finish_part();
      const std::int64_t count = std::min(end, part_end()) - cell.x;
      bits::fill(part.data(), cell.x - corner.x, count);
      cell.x += count;
    }
  });
  while (corner.y < size.height) finish_part();
}

Board allocate_image(Input& input, Location header, Size size, std::uint64_t least_bytes,
                     std::uint64_t max_memory) {
  input.at(header, [&] {
    runtime::require_memory(board_bytes(size), max_memory, "a " + to_string(size) + " image");
  });
  if (input.look_ahead(least_bytes).size() < least_bytes) fail_cut_off(input, header, size);
  return input.at(header, [&] { return Board(size, max_memory); });
}

void fail_cut_off(const Input& input, Location where, Size size) {
  input.fail(where, "the file is cut off: it ends before the " + to_string(size) + " image does");
}

}  // namespace lanelife::io
