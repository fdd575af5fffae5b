// The halo of an area in the strip layout, which strip_sweep.hpp draws. To the right, each strip
// goes on with the next strip's cells. Below, each lane goes on with the next lane's rows.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::kernel {

template <class Isa>
class NextStrip {
 public:
  using Vector = typename Isa::Vector;

  LANELIFE_INLINE explicit NextStrip(std::ptrdiff_t strips)
      : last_(static_cast<int>(strips - 1)), before_last_(Isa::broadcast((Word{1} << last_) - 1)) {}

  /// Gives each strip the next one's cell of `column`, and the last strip the first's of `wrapped`.
  LANELIFE_INLINE Vector operator()(Vector column, Vector wrapped) const {
    return (column >> 1 & before_last_) | wrapped << last_;
  }

 private:
  int last_;
  Vector before_last_;
};

/// Gives each lane the next one's word of the vector at `at`, and the last lane `below`.
template <class Isa>
LANELIFE_INLINE typename Isa::Vector next_lane(const Word* at, Word below) {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays)
  static constexpr Word last_lane[] = {0, 0, 0, 0, 0, 0, 0, ~Word{0}};
  static_assert(sizeof last_lane == most_lanes * sizeof(Word));
  return Isa::select(Isa::load(last_lane + most_lanes - Isa::lanes), Isa::broadcast(below),
                     Isa::load(at + 1));
}

/// Fills `halo`, an even number of columns after a row's last. The last strip may have run on into
/// the first already, and goes on from there.
template <class Isa>
void extend_strips(const StripArea& halo, const StripShape& shape) {
  const auto [first, pitch, columns, rows] = halo;
  const NextStrip<Isa> next_strip(shape.strips);
  const std::ptrdiff_t width = shape.columns * Isa::lanes;
  const std::ptrdiff_t overlap = (shape.strips * shape.columns - shape.ring) * Isa::lanes;
  const auto extend = [&](Word* to) LANELIFE_INLINE_LAMBDA {
    Isa::store(to, next_strip(Isa::load(to - width), Isa::load(to - width + overlap)));
  };
  for (std::ptrdiff_t x = 0; x < columns; x += 2) {
    Word* to = first + x * Isa::lanes;
    for (std::ptrdiff_t y = 0; y < rows; ++y, to += pitch) {
      extend(to);
      extend(to + Isa::lanes);
    }
  }
}

/// Fills `halo` from `row`, and its last lane from the one lane that starts at `below`.
template <class Isa>
void extend_lanes(const Word* row, const Word* below, std::ptrdiff_t columns, Word* halo) {
  for (std::ptrdiff_t at = 0; at < columns * Isa::lanes; at += Isa::lanes) {
    Isa::store(halo + at, next_lane<Isa>(row + at, below[at]));
  }
}

/// Kills one strip's cells in a single column.
template <class Isa>
void clear_strip(const StripArea& column, int strip) {
  const auto others = Isa::broadcast(~(Word{1} << strip));
  const auto [first, pitch, columns, rows] = column;
  for (Word* at = first; at != first + rows * pitch; at += pitch) {
    Isa::store(at, Isa::load(at) & others);
  }
}

}  // namespace lanelife::kernel
