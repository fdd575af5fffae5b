#include "engine/strips/strip_tile.hpp"

#include <algorithm>
#include <cstring>

#include "board/bits.hpp"

namespace lanelife::engine {
namespace {

/// A line that is laid out in pieces of equal length. Each has a halo that repeats its neighbours,
/// so one position can have several copies.
struct Pieces {
  std::int64_t count;
  std::int64_t length;

  /// Calls visit(piece, offset) for each copy whose offset is from `first` up to `end`.
  void for_each_copy(std::int64_t position, std::int64_t first, std::int64_t end,
                     const auto& visit) const {
    if (position < first || position >= (count - 1) * length + end) return;
    for (std::int64_t piece = std::min((position - first) / length, count - 1);
         piece >= 0 && position - piece * length < end; --piece) {
      visit(piece, position - piece * length);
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
void StripTile::advance(std::int64_t generations, std::int64_t dead_row) const {
  const std::int64_t width = plan_.shape.columns;
  const std::int64_t rows_end = plan_.tile_rows + 2 * (generations - 1);
  for (std::int64_t top = 0; top < rows_end; top += plan_.block_rows) {
    const Range block_rows{top, std::min(top + plan_.block_rows, rows_end)};
    const Word* const next_rows = row(index_, block_rows.end + 2);

    // Whole rows get a halo of one column from each sweep.
    if (plan_.has_whole_rows) {
      for (std::int64_t done = 0; done < generations; ++done) {
        drifted(done + 1).sweep({0, width}, block_rows.after(done), next_rows,
                                generations - (done + 1), dead_row - (done + 1));
      }
      continue;
    }

    // Here column 0 is where the left halo starts, and where the cells will end up.
    const StripTile moved = drifted(generations);
    const Range fresh_rows{top == 0 ? 0 : top + 2, block_rows.end + 2};
    rule_.kernel().extend_strips(moved.area({generations, generations + width}, fresh_rows),
                                 plan_.shape, generations);
    const std::int64_t columns_end = width + 2 * (generations - 1);
    for (std::int64_t left = 0; left < columns_end; left += plan_.block_columns) {
      const Range columns{left, std::min(left + plan_.block_columns, columns_end)};
      const Word* const next = columns.end == columns_end
                                   ? next_rows
                                   : moved.row(index_, top) + (columns.end + 2) * plan_.lanes;
      for (std::int64_t done = 0; done < generations; ++done) {
        moved.sweep(columns.after(done), block_rows.after(done), next, generations - (done + 1),
                    dead_row - (done + 1));
      }
    }
  }
}

void StripTile::undo_drift() const {
  Word* const first = row(index_, 0);
  std::memmove(first + drift_ * plan_.lanes, first, plan_.tile_rows * plan_.pitch * sizeof(Word));
}

inline void StripTile::sweep(Range columns, Range rows, const Word* next,
                             std::int64_t generations_left, std::int64_t dead_row) const {
  if (columns.end <= 0 || rows.end <= 0) return;
  const kernel::StripArea cells = area(columns, rows);
  // A sweep prefetches one vector in every 4 rows by 2 columns. The last eight sweeps of a pass
  // each take a different one, and so bring in the whole of the next block.
  std::ptrdiff_t ahead = 0;
  if (generations_left < 8) {
    ahead = next - cells.first + generations_left / 2 * plan_.pitch +
            generations_left % 2 * plan_.lanes;
  }
  rule_.strips(cells, plan_.has_whole_rows ? &plan_.shape : nullptr, ahead);
  if (!plan_.dead_edges()) return;
  clear_dead_columns(columns, rows, plan_.has_whole_rows ? 0 : generations_left);
  clear_dead_row(columns, rows, dead_row);
}

void StripTile::clear_dead_columns(Range columns, Range rows, std::int64_t first_column) const {
  const Pieces strips{plan_.shape.strips, plan_.shape.columns};
  for (const std::int64_t dead : {first_column - 1, first_column + plan_.board.width}) {
    strips.for_each_copy(dead, columns.first, columns.end, [&](std::int64_t strip, std::int64_t x) {
      rule_.kernel().clear_strip(area({x, x + 1}, rows), static_cast<int>(strip));
    });
  }
}

void StripTile::clear_dead_row(Range columns, Range rows, std::int64_t dead_row) const {
  const Pieces segments{plan_.lanes, plan_.tile_rows};
  const std::int64_t lanes = plan_.lanes;
  // The last lane may run on round the torus, and meet the row again.
  for (std::int64_t position = bits::wrap(dead_row - slab_row(0, 0), plan_.torus.height);
       position < lanes * plan_.tile_rows + rows.end; position += plan_.torus.height) {
    segments.for_each_copy(position, rows.first, rows.end, [&](std::int64_t lane, std::int64_t y) {
      Word* cells = row(index_, y) + lane;
      for (std::int64_t x = columns.first; x < columns.end; ++x) cells[x * lanes] = 0;
    });
  }
}

}  // namespace lanelife::engine
