#include "engine/halo.hpp"

#include <algorithm>
#include <cstring>

#include "board/bits.hpp"

namespace lanelife::engine {

void Halo::copy_rows(std::int64_t top, std::int64_t count, std::uint64_t* copy,
                     std::int64_t pitch) const {
  const std::int64_t last = (board_.width() - 1) / 64;
  const std::int64_t spare_bits = 63 - (board_.width() - 1) % 64;
  const std::uint64_t tail = bits::tail_mask(board_.width());
  const std::uint64_t joined = edges_ == Edges::torus() ? ~std::uint64_t{0} : 0;
  const std::size_t stride = board_.stride();

  for (const std::uint64_t* row = board_.row(top); count > 0; --count, copy += pitch) {
    std::memcpy(copy, row, (last + 1) * sizeof *row);
    copy[-1] = row[last] << spare_bits & joined;
    if (spare_bits == 0) {
      copy[last + 1] = row[0] & joined;
    } else {
      copy[last] = (row[last] & tail) | (row[0] & joined) << (64 - spare_bits);
    }
    if (count > 1) row += stride;
  }
}

void Halo::copy_outer_row(std::int64_t y, std::uint64_t* copy) const {
  if (const std::optional<Point> seen = edges_.cell_at({0, y}, board_.size())) {
    copy_rows(seen->y, 1, copy, 0);
  } else {
    std::fill_n(copy - 1, words_per_row(board_.width()) + 2, 0);
  }
}

}  // namespace lanelife::engine
