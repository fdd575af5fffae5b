#include "engine/strips/strip_tile.hpp"

#include <algorithm>

#include "board/bits.hpp"

namespace lanelife::engine {
namespace {

/// A ring that is laid out in pieces of equal length. The last piece may run on into the first, and
/// each has a halo that repeats the next, so one position can have several copies.
struct Pieces {
  std::int64_t ring;
  std::int64_t count;
  std::int64_t length;

  /// Calls visit(piece, offset) for each copy whose offset is from `first` up to `end`.
  void for_each_copy(std::int64_t position, std::int64_t first, std::int64_t end,
                     const auto& visit) const {
    for (std::int64_t at = bits::wrap(position, ring); at < (count - 1) * length + end;
         at += ring) {
      for (std::int64_t piece = std::min(at / length, count - 1);
           piece >= 0 && at - piece * length < end; --piece) {
        if (at - piece * length >= first) visit(piece, at - piece * length);
      }
    }
  }
};

}  // namespace

const StripTile::Word* StripTile::below_last_lane(std::int64_t y) const {
  if (index_ + 1 < plan_.tiles) return row(index_ + 1, y);
  if (plan_.slab_halo != 0) return row(0, y);  // Past a slab's halo, any row will do.

  // The last lane may already have run on into the first rows of the torus.
  std::int64_t next = slab_row(plan_.lanes, y) - plan_.torus.height;
  if (next < plan_.tile_rows && next < plan_.torus.height) return row(0, next);
  next %= plan_.torus.height;
  const std::int64_t segment = next / plan_.tile_rows;
  return row(segment / plan_.lanes, next % plan_.tile_rows) + segment % plan_.lanes;
}

void StripTile::fill_halo_rows(std::int64_t generations) const {
  for (std::int64_t y = 0; y < 2 * generations; ++y) {
    rule_.kernel().extend_lanes(row(index_, y), below_last_lane(y), plan_.shape.columns,
                                row(index_, plan_.tile_rows + y));
  }
}

// A generation needs two more rows and columns of the one before. So a block moves up two rows each
// generation, and finds those rows just as it and the block above left them:
//
//   generation 0   | block 0 | block 1 | block 2 |halo |
//              1   |block 0| block 1 | block 2 |     |
//              2   |  0  | block 1 | block 2 |     |
//              3   | 0 | block 1 | block 2 |     |          rows go across the page
//
// Blocks that are only some of the columns move left in the same way.
void StripTile::advance(std::int64_t generations, Point dead_cross) const {
  const std::int64_t width = plan_.shape.columns;
  const std::int64_t rows_end = plan_.tile_rows + 2 * (generations - 1);
  for (std::int64_t top = 0; top < rows_end; top += plan_.block_rows) {
    const Range block_rows{top, std::min(top + plan_.block_rows, rows_end)};
    const Word* next_rows = row(index_, block_rows.end + 2);

    for (std::int64_t done = 0; done < generations; done += plan_.column_generations) {
      const std::int64_t depth = std::min(plan_.column_generations, generations - done);
      const Range rows = block_rows.after(done);
      const Range fresh_rows = Range{top == 0 ? 0 : top + 2, block_rows.end + 2}.after(done);
      rule_.kernel().extend_strips(area({width, width + 2 * depth}, fresh_rows), plan_.shape);

      const std::int64_t columns_end = width + 2 * (depth - 1);
      for (std::int64_t left = 0; left < columns_end; left += plan_.block_columns) {
        const Range block_columns{left, std::min(left + plan_.block_columns, columns_end)};
        const Word* next = block_columns.end == columns_end
                               ? next_rows
                               : row(index_, rows.first) + (block_columns.end + 2) * plan_.lanes;
        for (std::int64_t step = 0; step < depth; ++step) {
          const std::int64_t drift = done + step + 1;
          sweep(block_columns.after(step), block_rows.after(done + step),
                dead_cross - Point{drift, drift}, next, generations - drift);
        }
      }
    }
  }
}

void StripTile::sweep(Range columns, Range rows, Point dead_cross, const Word* next,
                      std::int64_t generations_left) const {
  if (columns.end <= 0 || rows.end <= 0) return;
  const kernel::StripArea cells = area(columns, rows);

  // A sweep prefetches one vector in every 4 rows by 2 columns. The last eight sweeps of a pass
  // each take a different one, and so bring in the whole of the next block.
  std::ptrdiff_t ahead = 0;
  if (generations_left < 8) {
    ahead = next - cells.first + generations_left / 2 * plan_.pitch +
            generations_left % 2 * plan_.lanes;
  }
  rule_.strips(cells, ahead);
  if (plan_.dead_edges()) clear_dead_cross(columns, rows, dead_cross);
}

void StripTile::clear_dead_cross(Range columns, Range rows, Point dead_cross) const {
  const Pieces strips{plan_.torus.width, plan_.shape.strips, plan_.shape.columns};
  strips.for_each_copy(
      dead_cross.x, columns.first, columns.end, [&](std::int64_t strip, std::int64_t x) {
        rule_.kernel().clear_strip(area({x, x + 1}, rows), static_cast<int>(strip));
      });

  const Pieces segments{plan_.torus.height, plan_.lanes, plan_.tile_rows};
  segments.for_each_copy(dead_cross.y - slab_row(0, 0), rows.first, rows.end,
                         [&](std::int64_t lane, std::int64_t y) {
                           Word* cells = row(index_, y) + lane;
                           for (std::int64_t x = columns.first; x < columns.end; ++x)
                             cells[x * plan_.lanes] = 0;
                         });
}

}  // namespace lanelife::engine
