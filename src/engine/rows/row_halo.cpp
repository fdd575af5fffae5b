#include "engine/rows/row_halo.hpp"

#include <algorithm>
#include <utility>

#include "board/bits.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::engine {
namespace {

using kernel::Word;

/// Whether what lies beyond a row's ends is anything but that row or dead cells.
bool ends_meet_other_rows(const Edges& edges) {
  return edges.kind() == Edges::Kind::cross_surface || edges.kind() == Edges::Kind::sphere ||
         edges.sides() == Edges::Sides::left_and_right;
}

/// `ends(y, row)` gives a word whose top bit is W, and a word whose lowest bit is E.
void copy_with_ends(ConstBoardView board, std::int64_t top, std::int64_t count, Word* copy,
                    std::int64_t pitch, auto ends) {
  const std::int64_t last = (board.width() - 1) / 64;
  const std::int64_t tail_bits = board.width() % 64;
  const Word tail = bits::tail_mask(board.width());
  const std::size_t stride = board.stride();
  const Word* const first_row = board.row(top);
  with_copier(last + 1, [&](auto copy_row) {
    for (std::int64_t i = 0; i < count; ++i, copy += pitch) {
      const Word* row = first_row + i * stride;
      copy_row(row, copy);
      const auto [west, east] = ends(top + i, row);
      copy[-1] = west;
      if (tail_bits == 0) {
        copy[last + 1] = east;
      } else {
        copy[last] = (row[last] & tail) | east << tail_bits;
      }
    }
  });
}

}  // namespace

RowHalo::RowHalo(ConstBoardView board, const Edges& edges, Word* memory)
    : board_(board),
      edges_(edges),
      memory_(memory),
      line_words_(working_words(board.size(), edges) / line_count) {}

std::int64_t RowHalo::working_words(Size board, const Edges& edges) {
  const auto line_words = static_cast<std::int64_t>(words_per_row(board.height));
  return ends_meet_other_rows(edges) ? line_count * line_words : 0;
}

void RowHalo::gather_columns(int part, int parts) const {
  const std::int64_t right = board_.width() - 1;
  const std::int64_t end = line_words_ * (part + 1) / parts;
  for (std::int64_t word = line_words_ * part / parts; word < end; ++word) {
    const std::int64_t rows = std::min<std::int64_t>(64, board_.height() - 64 * word);
    Word first = 0;
    Word last = 0;
    for (std::int64_t bit = 0; bit < rows; ++bit) {
      const Word* row = board_.row(64 * word + bit);
      first |= Word{bits::get(row, 0)} << bit;
      last |= Word{bits::get(row, right)} << bit;
    }
    line(first_column)[word] = first;
    line(last_column)[word] = last;
  }
}

void RowHalo::turn_columns() const {
  look_beyond({-1, 0}, {0, 1}, line(beyond_left));
  look_beyond({board_.width(), 0}, {0, 1}, line(beyond_right));
}

// Whatever the edges, a side sees a whole row or column, rotated and perhaps reversed. Asking the
// edges about its first two cells tells which line that is, where it starts and which way it runs.
void RowHalo::look_beyond(Point start, Point step, Word* seen) const {
  const std::int64_t length = step.x != 0 ? board_.width() : board_.height();
  const std::optional<Point> first = edges_.cell_at(start, board_.size());
  if (!first) {
    std::fill_n(seen, words_per_row(length), 0);
    return;
  }
  const Point second = edges_.cell_at(start + step, board_.size()).value_or(*first);
  if (length == 1) return bits::set(seen, 0, board_.get(*first));

  const bool is_row = first->y == second.y;
  const Word* cells =
      is_row ? board_.row(first->y) : line(first->x == 0 ? first_column : last_column);
  const std::int64_t from = is_row ? first->x : first->y;
  if ((is_row ? second.x : second.y) == (from + 1) % length) {
    bits::copy(cells, from, seen, 0, length - from);
    bits::copy(cells, 0, seen, length - from, from);
  } else {
    bits::copy_reversed(cells, 0, seen, 0, from + 1);
    bits::copy_reversed(cells, from + 1, seen, from + 1, length - from - 1);
  }
}

void RowHalo::copy_rows(std::int64_t top, std::int64_t count, Word* copy,
                        std::int64_t pitch) const {
  if (uses_columns()) {
    const auto ends = [west = line(beyond_left), east = line(beyond_right)](std::int64_t y,
                                                                            const Word* /*row*/) {
      return std::pair{west[y >> 6] << (~y & 63), east[y >> 6] >> (y & 63)};
    };
    return copy_with_ends(board_, top, count, copy, pitch, ends);
  }
  const std::int64_t last = (board_.width() - 1) / 64;
  const std::int64_t spare_bits = 63 - (board_.width() - 1) % 64;
  const Word joined = edges_ == Edges::dead() ? 0 : ~Word{0};
  copy_with_ends(board_, top, count, copy, pitch, [=](std::int64_t /*y*/, const Word* row) {
    return std::pair{row[last] << spare_bits & joined, row[0] & joined};
  });
}

void RowHalo::copy_outer_row(std::int64_t y, Word* copy) const {
  if (0 <= y && y < board_.height()) return copy_rows(y, 1, copy, 0);
  if (edges_ == Edges::torus()) return copy_rows(y < 0 ? board_.height() - 1 : 0, 1, copy, 0);

  look_beyond({0, y}, {1, 0}, copy);
  for (const std::int64_t x : {std::int64_t{-1}, board_.width()}) {
    const std::optional<Point> corner = edges_.cell_at({x, y}, board_.size());
    bits::set(copy, x, corner && board_.get(*corner));
  }
}

}  // namespace lanelife::engine
