// A group of boards with one board in each bit of a vector, and one vector for each cell:
//
//   vector (x, y)   lane 0   bit 0 is cell (x, y) of board 0, bit 1 of board `lanes`, ...
//                   lane 1   bit 0 is cell (x, y) of board 1, bit 1 of board `lanes` + 1, ...
//
// Every neighbour is then a whole vector, so strip_sweep.hpp steps a group as it does any area.
// Here is what else a group needs, none of which depends on the rule.
//
// Packing is a transposition, of bytes on the way from the boards and then of bits in place. It
// uses each row of the area up to a multiple of 8 columns.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/transpose.hpp"

namespace lanelife::kernel {

template <class Isa>
void transpose_bits_in_place(const StripArea& area) {
  const auto [first, pitch, columns, rows] = area;
  for (std::ptrdiff_t y = 0; y < rows; ++y) {
    for (std::ptrdiff_t x = 0; x < columns; x += 8) {
      Word* const at = first + y * pitch + x * Isa::lanes;
      Vectors<Isa, 8> words;
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) words.at[i] = Isa::load(at + i * Isa::lanes);
      transpose<Isa, 1>(words);
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) Isa::store(at + i * Isa::lanes, words.at[i]);
    }
  }
}

/// The words at one place in up to 8 rows, for the eighth of the boards that share a bit of each
/// byte. Taking several rows at once uses all of a board's cache line while it is in the L1 cache.
template <class Isa>
struct BoardWords {
  static constexpr int boards = 8 * Isa::lanes;

  std::ptrdiff_t first;   ///< The first row's word, counted in its board.
  std::ptrdiff_t stride;  ///< From there to the next row's.
  std::ptrdiff_t rows;
  std::ptrdiff_t cells;  ///< In each word.
  int bit;
  Word* in_area;

  /// Calls visit(y, i, board, word) for row y of the i-th of these boards. The lanes are innermost,
  /// since that loop unrolls however few the rows.
  LANELIFE_INLINE void for_each_word(auto visit) const {
    for (int byte = 0; byte < 8; ++byte) {
      for (int y = 0; y < rows; ++y) {
        LANELIFE_UNROLL
        for (int lane = 0; lane < Isa::lanes; ++lane) {
          visit(y, byte * Isa::lanes + lane, (8 * byte + bit) * Isa::lanes + lane,
                first + y * stride);
        }
      }
    }
  }

  LANELIFE_INLINE static void for_each(const StripArea& area, auto visit) {
    const auto [corner, pitch, width, height] = area;
    const std::ptrdiff_t words = (width + 63) / 64;
    for (int eighth = 0; eighth < 8; ++eighth) {
      for (std::ptrdiff_t y = 0; y < height; y += 8) {
        for (std::ptrdiff_t x = 0; x < width; x += 64) {
          visit(BoardWords{.first = y * words + x / 64,
                           .stride = words,
                           .rows = height - y < 8 ? height - y : 8,
                           .cells = width - x < 64 ? width - x : 64,
                           .bit = eighth,
                           .in_area = corner + y * pitch + (x + eighth) * Isa::lanes});
        }
      }
    }
  }
};

/// `boards` has one for every bit of a vector, in the public layout with the least stride.
template <class Isa>
void pack_boards(const Word* const* boards, const StripArea& area) {
  using Part = BoardWords<Isa>;
  Part::for_each(area, [&](const Part part) LANELIFE_INLINE_LAMBDA {
    alignas(64) Word staged[8][Part::boards];  // NOLINT(modernize-avoid-c-arrays)
    part.for_each_word([&](int y, auto i, auto board, auto word)
                           LANELIFE_INLINE_LAMBDA { staged[y][i] = boards[board][word]; });
    for (int y = 0; y < part.rows; ++y) {
      Word* const row = part.in_area + y * area.pitch;
      Vectors<Isa, 8> words;
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) words.at[i] = Isa::load(staged[y] + i * Isa::lanes);
      transpose<Isa, 8>(words);
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) {
        if (8 * i < part.cells) Isa::store(row + 8 * i * Isa::lanes, words.at[i]);
      }
    }
  });
  transpose_bits_in_place<Isa>(area);
}

/// The reverse, which overwrites the area. The bits past each target's width come from its source.
template <class Isa>
void unpack_boards(const StripArea& area, const Word* const* sources, Word* const* targets) {
  using Part = BoardWords<Isa>;
  transpose_bits_in_place<Isa>(area);
  Part::for_each(area, [&](const Part part) LANELIFE_INLINE_LAMBDA {
    alignas(64) Word staged[8][Part::boards];  // NOLINT(modernize-avoid-c-arrays)
    const Word cells = ~Word{0} >> (64 - part.cells);
    for (int y = 0; y < part.rows; ++y) {
      const Word* const row = part.in_area + y * area.pitch;
      Vectors<Isa, 8> words;
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) {
        words.at[i] = Isa::load(8 * i < part.cells ? row + 8 * i * Isa::lanes : row);
      }
      transpose<Isa, 8>(words);
      LANELIFE_UNROLL
      for (int i = 0; i < 8; ++i) {
        Isa::store(staged[y] + i * Isa::lanes, words.at[i] & Isa::broadcast(cells));
      }
    }
    part.for_each_word([&](int y, auto i, auto board, auto word) LANELIFE_INLINE_LAMBDA {
      targets[board][word] = staged[y][i] | (sources[board][word] & ~cells);
    });
  });
}

/// `mask` is all ones, or zero to clear the halo.
template <class Isa>
void fill_group_halo(Word* corner, const HaloCopy* copies, std::ptrdiff_t count, Word mask) {
  const auto kept = Isa::broadcast(mask);
  for (const HaloCopy* copy = copies; copy != copies + count; ++copy) {
    Isa::store(corner + copy->to, Isa::load(corner + copy->from) & kept);
  }
}

/// Sets the bit of each board that differs from the one in the area at `other`.
template <class Isa>
void compare_groups(const StripArea& area, const Word* other, Word* differences) {
  const auto [first, pitch, columns, rows] = area;
  auto found = Isa::broadcast(0);
  for (std::ptrdiff_t row = 0; row < rows * pitch; row += pitch) {
    for (std::ptrdiff_t at = row; at < row + columns * Isa::lanes; at += Isa::lanes) {
      found = found | (Isa::load(first + at) ^ Isa::load(other + at));
    }
  }
  Isa::store(differences, found);
}

}  // namespace lanelife::kernel
