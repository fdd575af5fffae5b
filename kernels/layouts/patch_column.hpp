// Patches are the small rectangles of a sparse world: a word for each row. To advance some of its
// rows, they are set in the middle of a column of whole words, with a halo from the cells around:
//
//           bit 0      4                60
//   row 0       |      | the rows above |      |
//       4       | west | the rows       | east |
//       4 + rows|      | the rows below |      |
//
// The halo goes stale from the outside in, a cell in each generation. Every lane of the column has
// a patch of its own, from anywhere in the world. These functions treat each as of full size, and
// the engine corrects the few at the sides of a bounded world that are not.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/transpose.hpp"

namespace lanelife::kernel {

/// One generation. Each row is summed once, and stays in registers for the outputs that need it.
template <class Isa, class Circuit>
void sweep_words(const Program& program, const WordColumn& column) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  const auto [input, output, rows] = column;
  const auto read = [from = input](std::ptrdiff_t y) LANELIFE_INLINE_LAMBDA {
    const auto cell = Isa::load(from + y * lanes);
    return Circuit::row(Isa::twice(cell), cell, cell >> 1);
  };

  auto circuit = make_circuit<Circuit>(program);
  auto above = read(-1);
  auto upper = read(0);
  const auto advance = [&, to = output](std::ptrdiff_t y) LANELIFE_INLINE_LAMBDA {
    auto lower = read(y + 1);
    auto below = read(y + 2);
    auto next = circuit.next(above, upper, lower, below);
    Isa::store(to + y * lanes, next.first);
    Isa::store(to + (y + 1) * lanes, next.second);
    above = lower;
    upper = below;
  };
  if constexpr (Circuit::is_unrollable) {
    // Twice a turn, so that the rows swap registers without being copied.
    std::ptrdiff_t y = 0;
    for (; y + 4 <= rows; y += 4) {
      advance(y);
      advance(y + 2);
    }
    if (y < rows) advance(y);
  } else {
    for (std::ptrdiff_t y = 0; y < rows; y += 2) advance(y);
  }
}

/// Transposes a vector from each lane's patch, and stores lane i of them as row `row_of(i)`.
template <class Isa>
LANELIFE_INLINE void store_as_rows(Word* column, auto read_patch, auto row_of) {
  Vectors<Isa, Isa::lanes> square;
  LANELIFE_UNROLL
  for (int lane = 0; lane < Isa::lanes; ++lane) square.at[lane] = read_patch(lane);
  transpose_lanes<Isa>(square);
  LANELIFE_UNROLL
  for (int i = 0; i < Isa::lanes; ++i) Isa::store(column + row_of(i) * Isa::lanes, square.at[i]);
}

template <class Isa, bool with_halos>
void gather_patches(PatchParts parts, int parity, Word* column) {
  constexpr int lanes = Isa::lanes;
  const auto load = [parity](const PatchCells* patch, std::ptrdiff_t y) LANELIFE_INLINE_LAMBDA {
    return Isa::load_once(patch->generations[parity] + y);
  };
  const auto join = [](auto west, auto middle, auto east) LANELIFE_INLINE_LAMBDA {
    return west >> (patch_width - patch_halo) | middle << patch_halo |
           east << (patch_halo + patch_width);
  };

  for (std::ptrdiff_t y = 0; y < parts.rows; y += lanes) {
    const auto read = [&](int lane) LANELIFE_INLINE_LAMBDA {
      const PatchCells* const patch = parts.lanes[lane].patch;
      const std::ptrdiff_t row = parts.lanes[lane].first_row + y;
      if (!with_halos) return load(patch, row) << patch_halo;
      return join(load(patch->neighbours[Place::west], row), load(patch, row),
                  load(patch->neighbours[Place::east], row));
    };
    store_as_rows<Isa>(column, read, [y](int i) { return patch_halo + y + i; });
  }
  if (!with_halos) return;

  // The first half of the band below and the second half of the band above are the halo, so the
  // widest vector takes both at once.
  for (int y = 0; y < band_rows; y += lanes) {
    const auto read = [&](int lane) LANELIFE_INLINE_LAMBDA {
      const PatchPart part = parts.lanes[lane];
      const auto load_band = [&](std::ptrdiff_t first_row, int x) LANELIFE_INLINE_LAMBDA {
        const std::size_t from_north = patch_rows + first_row;
        return load(part.patch->neighbours[from_north / patch_rows * 3 + x],
                    from_north % patch_rows + y);
      };
      const auto halo = [&](int x) LANELIFE_INLINE_LAMBDA {
        const std::ptrdiff_t below = part.first_row + parts.rows;
        const std::ptrdiff_t above = part.first_row - band_rows;
        if (lanes <= patch_halo) return load_band(y < patch_halo ? below : above, x);
        return pick_lanes<Isa>(load_band(below, x), load_band(above, x),
                               [](int i) { return i < patch_halo ? i : int{Isa::lanes} + i; });
      };
      return join(halo(0), halo(1), halo(2));
    };
    store_as_rows<Isa>(column, read, [&](int i) {
      return y + i + (y + i < patch_halo ? patch_halo + parts.rows : -patch_halo);
    });
  }
}

template <class Isa>
void scatter_patches(const Word* column, PatchParts parts, int parity) {
  constexpr int lanes = Isa::lanes;
  Word* targets[lanes];  // NOLINT(modernize-avoid-c-arrays)
  LANELIFE_UNROLL
  for (int lane = 0; lane < lanes; ++lane) {
    targets[lane] = parts.lanes[lane].patch->generations[parity] + parts.lanes[lane].first_row;
  }
  const auto own_cells = Isa::broadcast((Word{1} << patch_width) - 1);
  for (std::ptrdiff_t y = 0; y < parts.rows; y += lanes) {
    Vectors<Isa, lanes> square;
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) {
      square.at[i] =
          Isa::load_once(column + (patch_halo + y + i) * lanes) >> patch_halo & own_cells;
    }
    transpose_lanes<Isa>(square);
    LANELIFE_UNROLL
    for (int lane = 0; lane < lanes; ++lane) Isa::store(targets[lane] + y, square.at[lane]);
  }
}

/// For each lane, the bands that are within a halo of a cell in which two columns differ, as if the
/// part began at its patch's first row. bands_in_reach draws the bits.
template <class Isa>
void find_wakes(const Word* before, const Word* after, std::ptrdiff_t rows, Word* wakes) {
  using Vector = typename Isa::Vector;
  const Vector none = Isa::broadcast(0);
  const auto changes_in_half = [&](std::ptrdiff_t first) LANELIFE_INLINE_LAMBDA {
    Vector changed = none;
    LANELIFE_UNROLL
    for (int y = 0; y < patch_halo; ++y) {
      const std::ptrdiff_t at = (patch_halo + first + y) * Isa::lanes;
      changed = changed | (Isa::load_once(before + at) ^ Isa::load_once(after + at));
    }
    return changed;
  };
  // Adding ones to all of a field's bits carries out of it, unless it is zero.
  const auto bit_if_any = [](Vector changed, int x, int count) LANELIFE_INLINE_LAMBDA {
    const Vector field = Isa::broadcast(((Word{1} << count) - 1) << (patch_halo + x));
    return ((changed & field) + field) >> (patch_halo + x + count);
  };

  Vector west = none;
  Vector middle = none;
  Vector east = none;
  const auto add_band_above = [&](Vector changed) LANELIFE_INLINE_LAMBDA {
    west = Isa::twice(west) | bit_if_any(changed, 0, patch_halo);
    middle = Isa::twice(middle) | bit_if_any(changed, 0, patch_width);
    east = Isa::twice(east) | bit_if_any(changed, patch_width - patch_halo, patch_halo);
  };
  Vector near_lower = none;  // What is known so far to be in reach of the band below `y`'s.
  Vector lower_top = none;
  for (std::ptrdiff_t y = rows - band_rows; y >= 0; y -= band_rows) {
    const Vector top = changes_in_half(y);
    const Vector bottom = changes_in_half(y + patch_halo);
    add_band_above(near_lower | bottom);
    near_lower = top | bottom | lower_top;
    lower_top = top;
  }
  add_band_above(near_lower);
  add_band_above(lower_top);
  Isa::store(wakes, west | middle << bands_in_reach | east << 2 * bands_in_reach);
}

}  // namespace lanelife::kernel
