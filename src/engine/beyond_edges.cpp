#include "engine/beyond_edges.hpp"

#include <algorithm>

#include "board/bits.hpp"

namespace lanelife::engine {
namespace {

/// The cells that are seen just beyond a side. Unless it is dead, they are a whole row or column,
/// rotated and perhaps reversed, so the first two tell where they start and which way they run.
struct LineBeyond {
  /// From `start`, where `second` follows. They are the same on a side of one cell.
  LineBeyond(ConstBoardView board, const Edges& edges, Point start, Point second)
      : first(edges.cell_at(start, board.size()).value_or(Point{})),
        row_bits(static_cast<std::int64_t>(64 * board.stride())) {
    const Point apart = edges.cell_at(second, board.size()).value_or(first) - first;
    is_column = apart.y != 0;
    length = is_column ? board.height() : board.width();
    is_reversed = bits::wrap(apart.x + apart.y, length) != 1;
  }

  /// Calls visit(i, bit) for the first `count` cells, with `bit` counted from the board's first.
  void for_each(std::int64_t count, auto visit) const {
    const std::int64_t step = (is_column ? row_bits : 1) * (is_reversed ? -1 : 1);
    const std::int64_t from = is_column ? first.y : first.x;
    std::int64_t bit = first.y * row_bits + first.x;
    std::int64_t i = 0;
    for (const std::int64_t end :
         {std::min(count, is_reversed ? from + 1 : length - from), count}) {
      for (; i < end; ++i, bit += step) visit(i, bit);
      bit -= length * step;
    }
  }

  Point first;
  std::int64_t row_bits;
  std::int64_t length;
  bool is_column;
  bool is_reversed;
};

std::uint64_t bit_at(const std::uint64_t* words, std::int64_t x) {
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
  const LineBeyond line(board, edges, {0, nearest}, {1 % width, nearest});
  const std::uint64_t* row = board.row(y == nearest ? line.first.y : repeated);
  const std::int64_t from = line.first.x;
  if (line.is_column) {
    line.for_each(width, [=, word = std::uint64_t{0}](std::int64_t x, std::int64_t bit) mutable {
      word = ((x & 63) != 0 ? word : 0) | bit_at(board.data(), bit) << (x & 63);
      copy[x >> 6] = word;
    });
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
  LineBeyond(board, edges, {width, 0}, {width, second})
      .for_each(board.height(),
                [=](std::int64_t y, std::int64_t bit) { copy[2 * y] = board.data()[bit >> 6]; });
  LineBeyond(board, edges, {-1, 0}, {-1, second})
      .for_each(board.height(), [=](std::int64_t y, std::int64_t bit) {
        copy[2 * y + 1] = bits::read(board.data(), bit - 63, 64);
      });
}

void EndColumns::copy(ConstBoardView board, const Edges& edges) const {
  const std::int64_t last = board.width() - 1;
  const auto copy_slowly = [&](std::int64_t i) {
    std::uint64_t six = 0;
    for (const std::int64_t x :
         {last + 1, last, last - 1, std::int64_t{1}, std::int64_t{0}, std::int64_t{-1}}) {
      const std::optional<Point> seen = edges.cell_at({x, top + i}, board.size());
      six = six << 1 | (seen ? bit_at(board.row(seen->y), seen->x) : 0);
    }
    cells[i] = static_cast<std::uint8_t>(six);
  };
  copy_slowly(-1);
  copy_slowly(rows);
  if (last == 0) {
    for (std::int64_t i = 0; i < rows; ++i) copy_slowly(i);
    return;
  }

  const std::int64_t second = (top + 1) % board.height();
  LineBeyond(board, edges, {-1, top}, {-1, second})
      .for_each(rows, [=, *this](std::int64_t i, std::int64_t bit) {
        cells[i] =
            static_cast<std::uint8_t>(bit_at(board.data(), bit) | (*board.row(top + i) & 3) << 1);
      });
  LineBeyond(board, edges, {last + 1, top}, {last + 1, second})
      .for_each(rows, [=, *this](std::int64_t i, std::int64_t bit) {
        cells[i] |= static_cast<std::uint8_t>(bits::read(board.row(top + i), last - 1, 2) << 3 |
                                              bit_at(board.data(), bit) << 5);
      });
}

void EndColumns::write_back(std::span<const std::uint64_t> stepped, BoardView board,
                            std::int64_t first) {
  const std::size_t last = board.width() - 1;
  const std::size_t stride = board.stride();
  std::uint64_t* row = board.row(first);
  for (const std::uint64_t six : stepped) {
    row[0] = bits::merge(row[0], six >> 1, 1);
    row[last / 64] =
        bits::merge(row[last / 64], six >> 4 << last % 64, std::uint64_t{1} << last % 64);
    row += stride;
  }
}

}  // namespace lanelife::engine
