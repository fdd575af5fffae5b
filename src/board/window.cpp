#include "board/window.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include <lanelife/edit.hpp>
#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/operations.hpp"
#include "board/storage.hpp"
#include "kernels/list.hpp"
#include "runtime/memory.hpp"

namespace lanelife {
namespace {

/// Counts a row of pixels at a time, and shades it when the next one starts.
///
/// Cells are counted in columns first, up to 31 rows at once so that a count fits a byte. A column
/// is eight cells wide if the scale is a multiple of that, and otherwise one.
class DensityMap {
 public:
  DensityMap(Box window, Size pixels, std::int64_t scale, std::uint8_t* shades, std::size_t stride)
      : window_(window),
        width_(pixels.width),
        scale_(scale),
        column_width_(scale % 8 == 0 ? 8 : 1),
        shades_(shades),
        stride_(stride) {
    if (scale > 8 || !std::has_single_bit(static_cast<std::uint64_t>(scale))) sums_.resize(width_);
    for (std::int64_t y = 0; y < pixels.height; ++y) std::fill_n(shades + y * stride, width_, 0);
  }

  void add(std::span<const Piece> pieces) {
    const Box rows = overlap(pieces.front().box(), window_);
    for (std::int64_t y = rows.top; y <= rows.bottom;) {
      if (const std::int64_t row = (y - window_.top) / scale_; row != row_) {
        finish_row();
        row_ = row;
      }
      const std::int64_t count = std::min(
          {scale_ - (y - window_.top) % scale_, rows.bottom - y + 1, kernel::most_counted_rows});
      for (const Piece& piece : pieces) add_rows(piece, y, count);
      y += count;
    }
  }

  void finish_row() {
    if (row_ < 0) return;
    std::uint8_t* const shades = shades_ + row_ * stride_;
    const std::uint64_t area = runtime::saturating_product(scale_, scale_);
    const std::int64_t width = width_;  // A local, which a store of a byte cannot change.
    if (!sums_.empty()) {
      for (std::int64_t x = 0; x < width; ++x) {
        if (sums_[x] != 0) shades[x] = static_cast<std::uint8_t>((255 * sums_[x] - 1) / area + 1);
        sums_[x] = 0;
      }
    } else {
      // ceil(255 * count / area) is count * (256 / area), less one if every cell is alive.
      const auto factor = static_cast<std::uint8_t>(256 / area);
      const auto full = static_cast<std::uint8_t>(area);
      for (std::int64_t x = 0; x < width; ++x) {
        shades[x] = static_cast<std::uint8_t>(shades[x] * factor - (shades[x] == full ? 1 : 0));
      }
    }
  }

 private:
  static constexpr std::int64_t most_columns = 2048;

  void add_rows(const Piece& piece, std::int64_t top, std::int64_t count) {
    const kernel::Cells rows{piece.cells.row(top - piece.corner.y),
                             static_cast<std::ptrdiff_t>(piece.cells.stride()), piece.cells.width(),
                             count};
    const Box part = overlap(piece.box(), window_);
    const std::int64_t last = (part.right - window_.left) / column_width_;
    for (std::int64_t first = (part.left - window_.left) / column_width_, columns = 0;
         first <= last; first += columns) {
      columns = std::min(last - first + 1, most_columns);
      const std::int64_t left = window_.left + first * column_width_ - piece.corner.x;
      const std::uint8_t* const counts =
          column_width_ == 8 ? count_eights(rows, left, columns) : count_ones(rows, left, columns);
      if (sums_.empty()) {
        add_columns(counts, first, columns, shades_ + row_ * stride_);
      } else {
        add_columns(counts, first, columns, sums_.data());
      }
    }
  }

  const std::uint8_t* count_eights(const kernel::Cells& rows, std::int64_t left,
                                   std::int64_t columns) {
    operations_.count_eights(rows, left, (columns + 7) / 8, counts_.data());
    if constexpr (std::endian::native != std::endian::little)
      std::ranges::transform(counts_, counts_.begin(), bits::little_endian);
    return reinterpret_cast<const std::uint8_t*>(counts_.data());
  }

  /// Starts at a whole word, and returns the counts from `left` on.
  const std::uint8_t* count_ones(const kernel::Cells& rows, std::int64_t left,
                                 std::int64_t columns) {
    auto* const counts = reinterpret_cast<std::uint8_t*>(counts_.data());
    const std::int64_t width = left % 64 + columns;
    for (std::int64_t y = 0; y < rows.height; ++y) {
      const kernel::Cells row{rows.first + y * rows.stride + left / 64, rows.stride, width, 1};
      operations_.unpack_bytes(row, y == 0 ? counts : unpacked_.data(), width);
      if (y != 0) std::transform(counts, counts + width, unpacked_.data(), counts, std::plus{});
    }
    return counts + left % 64;
  }

  template <class Sum>
  void add_columns(const std::uint8_t* counts, std::int64_t first, std::int64_t columns,
                   Sum* sums) const {
    const std::int64_t in_pixel = scale_ / column_width_;
    Sum* sum = sums + first / in_pixel;
    if (in_pixel == 1) {
      std::transform(counts, counts + columns, sum, sum, std::plus<Sum>{});
      return;
    }
    for (std::int64_t room = in_pixel - first % in_pixel; columns > 0; room = in_pixel, ++sum) {
      const std::int64_t part = std::min(columns, room);
      *sum = std::accumulate(counts, counts + part, *sum, std::plus<Sum>{});
      counts += part;
      columns -= part;
    }
  }

  const kernel::BoardOperations& operations_ = kernel::default_operations();
  Box window_;
  std::int64_t width_;
  std::int64_t scale_;
  std::int64_t column_width_;
  std::uint8_t* shades_;
  std::size_t stride_;

  std::int64_t row_ = -1;
  /// Of the row's pixels. Empty at scales of 1, 2, 4 and 8, which count in the pixels themselves.
  std::vector<std::uint64_t> sums_;
  std::array<kernel::Word, (most_columns + 64) / 8> counts_{};
  std::array<std::uint8_t, most_columns + 64> unpacked_{};
};

}  // namespace

Box window_at(Point corner, Size size, std::int64_t scale) {
  if (!whole_plane.contains(corner)) {
    throw Error(ErrorCode::invalid_argument,
                "the corner " + to_string(corner) + " is 2^62 or more from the origin");
  }
  if (size.width < 1 || size.height < 1) {
    throw Error(ErrorCode::invalid_argument,
                "a window must be at least 1x1, not " + to_string(size));
  }
  if (scale < 1) {
    throw Error(ErrorCode::invalid_argument,
                "the scale must be at least 1, not " + std::to_string(scale));
  }
  const auto last = [&](std::int64_t first, std::int64_t length) {
    const std::uint64_t further = runtime::saturating_product(length, scale) - 1;
    return first +
           static_cast<std::int64_t>(std::min<std::uint64_t>(further, max_coordinate - first));
  };
  return {corner.x, corner.y, last(corner.x, size.width), last(corner.y, size.height)};
}

void read_cells(const PieceSource& world, Point corner, BoardView board) {
  const Box window = window_at(corner, board.size());
  paste(board, board, {}, PasteMode::and_not);  // Clears it, and keeps the bits past the width.
  world.for_each_row_of_pieces(window, [&](std::span<const Piece> pieces) {
    for (const Piece& piece : pieces) {
      const Box part = overlap(piece.box(), window);
      copy_cells(piece.cells, Box::at(part.corner() - piece.corner, part.size()), board,
                 part.corner() - corner);
    }
  });
}

void read_density(const PieceSource& world, Point corner, Size pixels, std::int64_t scale,
                  std::span<std::uint8_t> shades, std::size_t stride) {
  const Box window = window_at(corner, pixels, scale);
  require_enough_bytes(shades.size(), stride, pixels);
  DensityMap map(window, pixels, scale, shades.data(), stride);
  world.for_each_row_of_pieces(window, [&](std::span<const Piece> pieces) { map.add(pieces); });
  map.finish_row();
}

void read_live_cells(const PieceSource& world, Box window,
                     const std::function<void(Point)>& visit) {
  const auto visit_row = [&](const Piece& piece, std::int64_t y) {
    const Box part = overlap(piece.box(), window);
    for (std::int64_t x = part.left; x <= part.right; x += 64) {
      std::uint64_t cells = bits::read(piece.cells.row(y - piece.corner.y), x - piece.corner.x,
                                       std::min<std::int64_t>(64, part.right - x + 1));
      for (; cells != 0; cells &= cells - 1) visit({x + std::countr_zero(cells), y});
    }
  };
  world.for_each_row_of_pieces(window, [&](std::span<const Piece> pieces) {
    const Box rows = overlap(pieces.front().box(), window);
    for (std::int64_t y = rows.top; y <= rows.bottom; ++y) {
      for (const Piece& piece : pieces) visit_row(piece, y);
    }
  });
}

}  // namespace lanelife
