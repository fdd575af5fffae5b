#include "engine/beyond_edges.hpp"

#include <algorithm>
#include <span>

#include "board/bits.hpp"

namespace lanelife::engine {
namespace {

/// The cells that are seen just beyond a side. Unless it is dead, they are a whole row or column,
/// rotated and perhaps reversed, so the first two tell where they start and which way they run.
struct LineBeyond {
  /// From `start`, where `second` follows. They are the same on a side of one cell.
  LineBeyond(ConstBoardView board, const Edges& edges, Point start, Point second)
      : first(edges.cell_at(start, board.size()).value_or(Point{})) {
    const Point apart = edges.cell_at(second, board.size()).value_or(first) - first;
    is_column = apart.y != 0;
    const std::int64_t length = is_column ? board.height() : board.width();
    const std::int64_t from = is_column ? first.y : first.x;
    is_reversed = bits::wrap(apart.x + apart.y, length) != 1;

    const auto row_bits = static_cast<std::int64_t>(64 * board.stride());
    at = first.y * row_bits + first.x;
    step = (is_column ? row_bits : 1) * (is_reversed ? -1 : 1);
    until_end = is_reversed ? from + 1 : length - from;
    whole_line = length * step;
  }

  /// The next cell, as a count of bits from the board's first.
  std::int64_t next() {
    const std::int64_t cell = at;
    at += step;
    if (--until_end == 0) at -= whole_line;
    return cell;
  }

  Point first;
  bool is_column;
  bool is_reversed;

 private:
  std::int64_t at;
  std::int64_t step;
  std::int64_t until_end;
  std::int64_t whole_line;
};

unsigned bit_at(const std::uint64_t* words, std::int64_t x) {
  return words[x >> 6] >> (x & 63) & 1;
}

}  // namespace

void copy_row(ConstBoardView board, const Edges& edges, std::int64_t y, std::uint64_t* copy) {
  const std::int64_t width = board.width();
  const std::int64_t height = board.height();
  const std::int64_t repeated = y + (y < 0 ? height : 0) - (y >= height ? height : 0);
  if (y == repeated || edges == Edges::torus()) {
    std::copy_n(board.row(repeated), words_per_row(width), copy);
    return;
  }
  std::fill_n(copy, words_per_row(width), 0);
  if (edges == Edges::dead()) return;

  const std::int64_t nearest = y < 0 ? -1 : height;
  LineBeyond line(board, edges, {0, nearest}, {1 % width, nearest});
  const std::uint64_t* row = board.row(y == nearest ? line.first.y : repeated);
  const std::int64_t from = line.first.x;
  if (line.is_column) {
    for (std::int64_t x = 0; x < width; ++x)
      bits::set(copy, x, bits::get(board.data(), line.next()));
  } else if (!line.is_reversed) {
    bits::copy(row, from, copy, 0, width - from);
    bits::copy(row, 0, copy, width - from, from);
  } else {
    bits::copy_reversed(row, 0, copy, 0, from + 1);
    bits::copy_reversed(row, from + 1, copy, from + 1, width - from - 1);
  }
}

void copy_side_words(ConstBoardView board, const Edges& edges, std::uint64_t* copy) {
  const std::int64_t width = board.width();
  const std::int64_t second = 1 % board.height();
  LineBeyond right(board, edges, {width, 0}, {width, second});
  LineBeyond left(board, edges, {-1, 0}, {-1, second});
  for (std::int64_t y = 0; y < board.height(); ++y) {
    copy[2 * y] = board.data()[right.next() / 64];
    copy[2 * y + 1] = bits::read(board.data(), left.next() - 63, 64);
  }
}

void EndColumns::step(ConstBoardView board, const Edges& edges, const Rule& rule) const {
  // Two indices into the rule's table, 32 bits apart: for the first column, and for the last. Each
  // row adds three bits to both.
  std::uint64_t indices = 0;
  const auto add_row = [&](std::uint64_t first_three, std::uint64_t last_three) {
    indices = (indices << 3 | first_three | last_three << 32) & 0x1FF'0000'01FF;
  };
  const std::int64_t last = board.width() - 1;
  const auto add_outer_row = [&](std::int64_t y) {
    const auto cell = [&](std::int64_t x) {
      const std::optional<Point> seen = edges.cell_at({x, y}, board.size());
      return seen ? bit_at(board.row(seen->y), seen->x) : 0;
    };
    add_row(cell(-1) << 2 | cell(0) << 1 | cell(1),
            cell(last - 1) << 2 | cell(last) << 1 | cell(last + 1));
  };
  const auto keep = [&, kept = results](std::int64_t row) {
    kept[row] = (rule.table()[indices % 512] ? 1 : 0) | (rule.table()[indices >> 32] ? 2 : 0);
  };

  const std::int64_t second = (top + 1) % board.height();
  LineBeyond west(board, edges, {-1, top}, {-1, second});
  LineBeyond east(board, edges, {last + 1, top}, {last + 1, second});
  add_outer_row(top - 1);
  const std::uint64_t* const words = board.data();
  const std::uint64_t* cells = board.row(top);
  const std::size_t stride = board.stride();
  for (std::int64_t row = 0, end = rows; row < end; ++row, cells += stride) {
    const unsigned before = bit_at(words, west.next());
    const unsigned after = bit_at(words, east.next());
    add_row(before << 2 | bit_at(cells, 0) << 1 | (last == 0 ? after : bit_at(cells, 1)),
            (last == 0 ? before : bit_at(cells, last - 1)) << 2 | bit_at(cells, last) << 1 | after);
    if (row > 0) keep(row - 1);
  }
  add_outer_row(top + rows);
  keep(rows - 1);
}

void EndColumns::write(BoardView board) const {
  const std::int64_t last = board.width() - 1;
  const std::size_t stride = board.stride();
  std::uint64_t* cells = board.row(top);
  for (const unsigned both : std::span(results, rows)) {
    cells[0] = bits::merge(cells[0], both, 1);
    cells[last / 64] = bits::merge(cells[last / 64], std::uint64_t{both >> 1} << last % 64,
                                   std::uint64_t{1} << last % 64);
    cells += stride;
  }
}

}  // namespace lanelife::engine
