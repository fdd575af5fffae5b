// One generation in the strip layout, where every neighbour is a whole vector and nothing shifts.
//
// A row is cut into up to 64 strips, one for each bit of a word, and each lane of a vector has a
// segment of the rows to itself. With 12 cells in 3 strips of 4 columns:
//
//              column  -1 | 0   1   2   3 | 4    <- halo: columns 3 and 0, moved by one bit
//   bit 0        x =   11 | 0   1   2   3 | 4
//   bit 1               3 | 4   5   6   7 | 8
//   bit 2               7 | 8   9  10  11 | 0
//
// Each result is stored over the top left cell of its neighbourhood, which nothing needs again. So
// the sweep works in place, and the cells move up and left by one vector in each generation.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/layouts/strip_halo.hpp"

namespace lanelife::kernel {

/// Runs down one column, or two side by side, with the sums of the last two rows in registers.
/// `read(at)` makes the circuit's two Rows. They are not const, or g++ 12 keeps them on the stack.
template <class Isa, int columns, class Circuit>
LANELIFE_INLINE void sweep_down(Circuit& circuit, Word* at, std::ptrdiff_t pitch,
                                std::ptrdiff_t rows, std::ptrdiff_t ahead, auto read) {
  using Row = typename Circuit::Row;
  const auto write = [&](Word* to, const Row& above, Row upper, Row lower, const Row& below)
                         LANELIFE_INLINE_LAMBDA {
                           if constexpr (columns == 2 && Isa::registers < 32) {
                             // Loading the cells again is cheaper than spilling them.
                             upper.cell = Isa::load(to + pitch + Isa::lanes);
                             lower.cell = Isa::load(to + 2 * pitch + Isa::lanes);
                           }
                           auto next = circuit.next(above, upper, lower, below);
                           Isa::store(to, next.first);
                           Isa::store(to + pitch, next.second);
                         };

  Two<Row> above = read(at);
  Two<Row> upper = read(at + pitch);
  const auto advance_two_rows = [&]() LANELIFE_INLINE_LAMBDA {
    Two<Row> lower = read(at + 2 * pitch);
    Two<Row> below = read(at + 3 * pitch);
    write(at, above.first, upper.first, lower.first, below.first);
    if constexpr (columns == 2) {
      write(at + Isa::lanes, above.second, upper.second, lower.second, below.second);
    }
    above = lower;
    upper = below;
    at += 2 * pitch;
  };
  if constexpr (Circuit::is_unrollable) {
    // Twice a turn, so that the two sets of sums swap roles without being moved.
    for (; rows >= 4; rows -= 4) {
      if constexpr (columns == 2) prefetch(at, ahead);
      advance_two_rows();
      advance_two_rows();
    }
    if (rows != 0) advance_two_rows();
  } else {
    for (; rows > 0; rows -= 2) advance_two_rows();
  }
}

template <class Isa, class Circuit>
void sweep_strips(const Program& program, const StripArea& area, const StripShape* shape,
                  std::ptrdiff_t ahead) {
  constexpr std::ptrdiff_t lanes = Isa::lanes;
  const auto [first, pitch, columns, rows] = area;
  // Where all 64 strips are whole, the halo is a rotation, and the first columns make it as they
  // go.
  const bool rotates = Circuit::is_unrollable && shape != nullptr && shape->cells == 64 * columns;
  if (shape != nullptr && !rotates) {
    extend_strips<Isa>({first + lanes, pitch, columns, rows + 2}, *shape, 1);
  }

  auto circuit = make_circuit<Circuit>(program);
  std::ptrdiff_t x = 0;
  if constexpr (Circuit::is_unrollable) {
    const auto read_two = [](auto west, auto left, const Word* at) LANELIFE_INLINE_LAMBDA {
      return Circuit::rows(west, left, Isa::load(at + 2 * lanes), Isa::load(at + 3 * lanes));
    };
    if (rotates) {
      const std::ptrdiff_t width = columns * lanes;
      const auto from_west = Isa::broadcast(shape->is_ring ? ~Word{0} : ~Word{0} << 1);
      const auto from_east = Isa::broadcast(shape->is_ring ? ~Word{0} : ~Word{0} >> 1);
      sweep_down<Isa, 2>(circuit, first, pitch, rows, ahead, [=](Word* at) LANELIFE_INLINE_LAMBDA {
        const auto left = Isa::load(at + lanes);
        const auto last = Isa::load_once(at + width);
        Isa::store(at + width + lanes, Isa::template rotate_left<63>(left) & from_east);
        return read_two(Isa::template rotate_left<1>(last) & from_west, left, at);
      });
      x = 2;
    }
    for (; x + 2 <= columns; x += 2) {
      sweep_down<Isa, 2>(circuit, first + x * lanes, pitch, rows, ahead,
                         [=](const Word* at) LANELIFE_INLINE_LAMBDA {
                           return read_two(Isa::load(at), Isa::load(at + lanes), at);
                         });
    }
  }
  for (; x < columns; ++x) {
    sweep_down<Isa, 1>(
        circuit, first + x * lanes, pitch, rows, 0, [](const Word* at) LANELIFE_INLINE_LAMBDA {
          auto row = Circuit::row(Isa::load(at), Isa::load(at + lanes), Isa::load(at + 2 * lanes));
          return Two<decltype(row)>{row, row};
        });
  }
}

}  // namespace lanelife::kernel
