// Comparing and combining two boards, cell by cell.
#pragma once

#include "kernels/operations/series.hpp"

namespace lanelife::kernel {

template <class Isa>
bool are_equal(const Cells& cells, const Word* other, std::ptrdiff_t other_stride) {
  const Cells own = cells;
  const auto compare = [&]<class Of>(const Series<Of>& series) LANELIFE_INLINE_LAMBDA {
    const Word* const a = own.first + series.start(own.stride);
    const Word* const b = other + series.start(other_stride);
    const std::ptrdiff_t a_step = series.step(own.stride);
    const std::ptrdiff_t b_step = series.step(other_stride);
    auto differences = Of::broadcast(0);
#pragma GCC unroll 4
    for (std::ptrdiff_t i = 0; i < series.count; ++i) {
      differences = differences | (Of::load(a + i * a_step) ^ Of::load(b + i * b_step));
    }
    return !Of::any(differences & series.mask);
  };
  return for_each_series<Isa>(own, other_stride, compare);
}

/// The cells of `old` that change.
template <class Isa, Combination how, class Vector>
LANELIFE_INLINE Vector flipped_by(Vector old, Vector pattern) {
  if constexpr (how == Combination::copy) return old ^ pattern;
  if constexpr (how == Combination::bit_and) return Isa::and_not(old, pattern);
  if constexpr (how == Combination::bit_or) return Isa::and_not(pattern, old);
  if constexpr (how == Combination::bit_xor) return pattern;
  if constexpr (how == Combination::and_not) return old & pattern;
  if constexpr (how == Combination::invert) return Isa::broadcast(~Word{0});
}

template <class Isa, Combination how>
void combine(const Cells& pattern, Word* board, std::ptrdiff_t stride) {
  const Cells source = pattern;
  const auto change = [&]<class Of>(const Series<Of>& series) LANELIFE_INLINE_LAMBDA {
    const Word* const from = source.first + series.start(source.stride);
    Word* const to = board + series.start(stride);
    const std::ptrdiff_t from_step = series.step(source.stride);
    const std::ptrdiff_t to_step = series.step(stride);
    const auto mask = series.mask;
#pragma GCC unroll 2
    for (std::ptrdiff_t i = 0, count = series.count; i < count; ++i) {
      const auto old = Of::load(to + i * to_step);
      const auto flipped = flipped_by<Of, how>(old, Of::load(from + i * from_step));
      Of::store(to + i * to_step, old ^ (flipped & mask));
    }
    return true;
  };
  for_each_series<Isa>(source, stride, change);
}

}  // namespace lanelife::kernel
