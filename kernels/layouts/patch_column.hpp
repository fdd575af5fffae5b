// Patches are the small rectangles of a sparse world: a word for each row. To advance one, it is
// set in the middle of a column of whole words, with a halo from the eight patches around it:
//
//             bit 0      8                        8 + width
//   row 0        | NW    | north                  | NE    |
//       8        | west  | the patch              | east  |
//       8 + height | SW  | south                  | SE    |
//
// The halo goes stale from the outside in, a cell in each generation. Every lane of the column has
// a patch of its own, from anywhere in the world.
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
    return Circuit::row(cell << 1, cell, cell >> 1);
  };

  auto circuit = make_circuit<Circuit>(program);
  auto above = read(-1);
  auto upper = read(0);
  const auto advance = [&, to = output](std::ptrdiff_t y, bool two_rows) LANELIFE_INLINE_LAMBDA {
    auto lower = read(y + 1);
    auto below = read(two_rows ? y + 2 : y + 1);
    auto next = circuit.next(above, upper, lower, below);
    Isa::store(to + y * lanes, next.first);
    if (two_rows) Isa::store(to + (y + 1) * lanes, next.second);
    above = lower;
    upper = below;
  };
  if constexpr (Circuit::is_unrollable) {
    for (std::ptrdiff_t y = 0; y + 2 <= rows; y += 2) advance(y, true);
    if (rows % 2 != 0) advance(rows - 1, false);
  } else {
    for (std::ptrdiff_t y = 0; y < rows; y += 2) advance(y, y + 1 < rows);
  }
}

/// Takes a source for each lane.
template <class Isa>
void gather_patches(const PatchSource* sources, Word* column) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  alignas(64) Word staged[lanes][patch_column_rows];  // NOLINT(modernize-avoid-c-arrays)
  for (std::ptrdiff_t lane = 0; lane < lanes; ++lane) {
    const PatchSource source = sources[lane];
    const auto join = [&](int west, int first, int rows, Word* to) LANELIFE_INLINE_LAMBDA {
      LANELIFE_UNROLL
      for (int y = 0; y < rows; y += lanes) {
        Isa::store(to + y,
                   Isa::load(source.around[west] + first + y) >> (source.west_width - patch_halo) |
                       Isa::load(source.around[west + 1] + first + y) << patch_halo |
                       Isa::load(source.around[west + 2] + first + y)
                           << (patch_halo + source.width));
      }
    };
    Word* to = staged[lane];
    // The last rows of a short patch's column mean nothing, but should hold something.
    for (int y = patch_halo + patch_rows; y < patch_column_rows; y += lanes) {
      Isa::store(to + y, Isa::broadcast(0));
    }
    join(0, source.north_height - patch_halo, patch_halo, to);
    join(3, 0, patch_rows, to + patch_halo);
    join(6, 0, patch_halo, to + patch_halo + source.height);
  }

  for (std::ptrdiff_t y = 0; y < patch_column_rows; y += lanes) {
    Vectors<Isa, lanes> square;
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) square.at[i] = Isa::load(staged[i] + y);
    transpose_lanes<Isa>(square);
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) Isa::store(column + (y + i) * lanes, square.at[i]);
  }
}

/// Writes each lane's patch to its target. `masks` has each one's width as bits.
template <class Isa>
void scatter_patches(const Word* column, const Word* masks, Word* const* targets) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  const auto mask = Isa::load(masks);
  for (std::ptrdiff_t y = 0; y < patch_rows; y += lanes) {
    Vectors<Isa, lanes> square;
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) {
      square.at[i] = Isa::load(column + (patch_halo + y + i) * lanes) >> patch_halo & mask;
    }
    transpose_lanes<Isa>(square);
    LANELIFE_UNROLL
    for (int i = 0; i < lanes; ++i) Isa::store(targets[i] + y, square.at[i]);
  }
}

/// For each lane, the bits in which two columns differ in any of their first `rows`.
template <class Isa>
void find_changes(const Word* before, const Word* after, std::ptrdiff_t rows, Word* changes) {
  auto changed = Isa::broadcast(0);
  for (std::ptrdiff_t at = 0; at < rows * Isa::lanes; at += Isa::lanes) {
    changed = changed | (Isa::load_once(before + at) ^ Isa::load_once(after + at));
  }
  Isa::store(changes, changed);
}

}  // namespace lanelife::kernel
