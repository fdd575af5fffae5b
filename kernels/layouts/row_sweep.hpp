// One generation in the public layout, where neighbours are a shift away:
//
//   memory   ... | word - 1 |   word   | word + 1 | ...      lowest bit on the left
//   west                   [63  0 .. 62]
//   cell                    [ 0  1 .. 63]
//   east                     [ 1 .. 63  0]
//
// Loading the vector again one word to each side brings every lane its carry, with no shuffle.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::kernel {

/// Runs down one column of vectors at a time, so that each row is summed once and stays in
/// registers for the three outputs that need it.
template <class Isa, class Circuit, bool words_are_joined>
void sweep_rows(const Program& program, const RowArea& area) {
  const auto read = [](const Word* at) LANELIFE_INLINE_LAMBDA {
    const auto cell = Isa::load(at);
    if constexpr (!words_are_joined) return Circuit::row(cell << 1, cell, cell >> 1);
    return Circuit::row((cell << 1) | (Isa::load(at - 1) >> 63), cell,
                        (cell >> 1) | (Isa::load(at + 1) << 63));
  };

  auto circuit = make_circuit<Circuit>(program);
  const std::ptrdiff_t input_pitch = area.input_pitch;
  const std::ptrdiff_t output_pitch = area.output_pitch;
  const std::ptrdiff_t rows = area.rows;
  for (std::ptrdiff_t column = 0; column < area.vectors * Isa::lanes; column += Isa::lanes) {
    const Word* from = area.input + column;
    Word* to = area.output + column;
    auto above = read(from - input_pitch);
    auto upper = read(from);
    const auto advance = [&](std::ptrdiff_t y, bool two_rows) LANELIFE_INLINE_LAMBDA {
      auto lower = read(from + (y + 1) * input_pitch);
      auto below = read(from + (two_rows ? y + 2 : y + 1) * input_pitch);
      auto next = circuit.next(above, upper, lower, below);
      Isa::store(to + y * output_pitch, next.first);
      if (two_rows) Isa::store(to + (y + 1) * output_pitch, next.second);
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
}

}  // namespace lanelife::kernel
