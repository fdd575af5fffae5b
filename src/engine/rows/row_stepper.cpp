// Each thread takes a slab of rows. It copies a band of them at a time, with their halo, into the
// first cache, and the kernel writes the next generation from there straight back to the board.
#include "engine/rows/row_stepper.hpp"

#include <algorithm>

#include "board/bits.hpp"
#include "engine/rows/halo.hpp"
#include "runtime/memory.hpp"

namespace lanelife::engine {
namespace {

using kernel::Word;

constexpr std::int64_t words_per_cache_line = 8;

/// How one thread's working memory is laid out:
///
///   row 0                        the row above the band
///   rows 1 .. band_rows + 1      the band and the row below it
///   row band_rows + 2            the row below the slab, as it was before the generation
///   tails                        a vector for each row of the band
struct Layout {
  std::int64_t words;         ///< In a row of the board.
  std::int64_t body_vectors;  ///< Those of a row that hold nothing but cells.
  std::int64_t pitch;
  std::int64_t band_rows;

  Layout(const Workshop& workshop, Size size) {
    const std::int64_t lanes = workshop.entry.kernel->lanes;
    words = static_cast<std::int64_t>(words_per_row(size.width));
    body_vectors = size.width / (64 * lanes);
    // An odd number of lines, or the rows of a column would collide in the cache.
    const std::int64_t lines = (words + words_per_cache_line - 1) / words_per_cache_line + 1;
    pitch = (lines + 1 - lines % 2) * words_per_cache_line;
    const std::int64_t fitting_rows = workshop.tuning.near_bytes / (pitch * 8);
    band_rows = std::min(size.height, std::max<std::int64_t>(fitting_rows / 2 * 2, 8));
  }

  [[nodiscard]] std::int64_t total_words() const {
    return (band_rows + 3) * pitch + (band_rows + 2) * words_per_cache_line;
  }
};

class Slab {
 public:
  Slab(const Workshop& workshop, const Layout& layout, BoardView board, const Halo& halo,
       Word* memory, std::int64_t top, std::int64_t end)
      : workshop_(workshop),
        layout_(layout),
        board_(board),
        halo_(halo),
        memory_(memory),
        top_(top),
        end_(end) {}

  /// Must come before any slab advances, since these rows belong to others.
  void copy_outer_rows() const {
    halo_.copy_outer_row(top_ - 1, row(0));
    halo_.copy_outer_row(end_, row_below_slab());
  }

  void advance() const {
    for (std::int64_t top = top_; top < end_; top += layout_.band_rows) {
      const std::int64_t rows = std::min(layout_.band_rows, end_ - top);
      if (top != top_) move_row(row(layout_.band_rows), row(0));
      halo_.copy_rows(top, std::min(rows + 1, end_ - top), row(1), layout_.pitch);
      if (top + rows == end_) move_row(row_below_slab(), row(rows + 1));
      advance_band(top, rows);
    }
  }

 private:
  [[nodiscard]] Word* row(std::int64_t index) const {
    return memory_ + words_per_cache_line + index * layout_.pitch;
  }
  [[nodiscard]] Word* row_below_slab() const { return row(layout_.band_rows + 2); }
  [[nodiscard]] Word* tails() const { return row(layout_.band_rows + 3); }

  void move_row(const Word* from, Word* to) const {
    std::copy_n(from - 1, layout_.words + 2, to - 1);
  }

  void advance_band(std::int64_t top, std::int64_t rows) const {
    const kernel::Kernel& kernel = *workshop_.entry.kernel;
    const auto stride = static_cast<std::ptrdiff_t>(board_.stride());
    workshop_.sweeps.rows(
        {row(1), layout_.pitch, board_.row(top), stride, layout_.body_vectors, rows});

    // A last vector that would spill past the width goes by way of working memory.
    const std::int64_t first = layout_.body_vectors * kernel.lanes;
    const std::int64_t last = layout_.words - 1;
    if (first > last) return;
    workshop_.sweeps.rows({row(1) + first, layout_.pitch, tails(), kernel.lanes, 1, rows});
    const Word mask = bits::tail_mask(board_.width());
    // Captured by value, so that no store to a cell can be thought to change them.
    with_copier(last - first,
                [=, board = board_, lanes = kernel.lanes, tails = tails()](auto copy) {
                  for (std::int64_t y = 0; y < rows; ++y) {
                    const Word* tail = tails + y * lanes;
                    Word* cells = board.row(top + y);
                    copy(tail, cells + first);
                    cells[last] = bits::merge(cells[last], tail[last - first], mask);
                  }
                });
  }

  const Workshop& workshop_;
  const Layout& layout_;
  BoardView board_;
  const Halo& halo_;
  Word* memory_;
  std::int64_t top_;
  std::int64_t end_;
};

}  // namespace

std::uint64_t row_working_bytes(const Workshop& workshop, Size board) {
  const std::uint64_t slab_bytes = runtime::saturating_product(
      Layout(workshop, board).total_words(), sizeof(Word) * workshop.threads_for(board, 1));
  return runtime::saturating_sum(slab_bytes,
                                 sizeof(Word) * Halo::working_words(board, workshop.edges));
}

void step_by_rows(Workshop& workshop, BoardView board, std::uint64_t generations) {
  const Layout layout(workshop, board.size());
  const int slabs = workshop.threads_for(board.size(), 1);
  Word* memory =
      workshop.scratch(row_working_bytes(workshop, board.size()) / sizeof(Word), board.size());
  const Halo halo(board, workshop.edges, memory + slabs * layout.total_words());
  const auto slab = [&](int index) {
    return Slab(workshop, layout, board, halo, memory + index * layout.total_words(),
                board.height() * index / slabs, board.height() * (index + 1) / slabs);
  };

  for (; generations > 0; --generations) {
    if (halo.uses_columns()) {
      workshop.pool.run(slabs, [&](int index) { halo.gather_columns(index, slabs); });
      halo.turn_columns();
    }
    for (int index = 0; index < slabs; ++index) slab(index).copy_outer_rows();
    workshop.pool.run(slabs, [&](int index) { slab(index).advance(); });
  }
}

}  // namespace lanelife::engine
