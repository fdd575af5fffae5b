// Counts live cells by Harley and Seal's method. Carry-save adders keep a three-bit count for each
// bit of a vector, so only one vector in eight, the carries out of those, has its bits counted.
#pragma once

#include "kernels/operations/series.hpp"

namespace lanelife::kernel {

/// Adds each field of `bits` bits to its neighbour, which gives fields twice as wide.
template <class Isa, int bits>
LANELIFE_INLINE typename Isa::Vector add_fields(typename Isa::Vector fields) {
  const auto lower = Isa::broadcast(~Word{0} / ((Word{1} << bits) + 1));
  return (fields & lower) + (fields >> bits & lower);
}

/// Each byte becomes the number of its bits that are set.
template <class Isa>
LANELIFE_INLINE typename Isa::Vector count_in_bytes(typename Isa::Vector bits) {
  if constexpr (requires { Isa::count_in_bytes(bits); }) {
    return Isa::count_in_bytes(bits);
  } else {
    return add_fields<Isa, 4>(add_fields<Isa, 2>(add_fields<Isa, 1>(bits)));
  }
}

template <class Isa>
class BitCounter {
 public:
  using Vector = typename Isa::Vector;

  /// Adds the bits under the mask in `count` vectors that are `step` words apart.
  LANELIFE_INLINE void add(const Word* first, std::ptrdiff_t step, std::ptrdiff_t count,
                           Vector mask) {
    constexpr int most_turns = 255 / 8;  // Before a byte could overflow.
    std::ptrdiff_t at = 0;
    const auto next = [&]() LANELIFE_INLINE_LAMBDA {
      at += step;
      return Isa::load(first + (at - step)) & mask;
    };
    const auto add_two = [&]() LANELIFE_INLINE_LAMBDA {
      const Vector earlier = next();
      return add_to(ones_, earlier, next());
    };
    const auto add_four = [&]() LANELIFE_INLINE_LAMBDA {
      const Vector earlier = add_two();
      return add_to(twos_, earlier, add_two());
    };
    while (count >= 8) {
      Vector eights = Isa::broadcast(0);
      for (int turn = 0; turn < most_turns && count >= 8; ++turn, count -= 8) {
        const Vector earlier = add_four();
        eights = eights + count_in_bytes<Isa>(add_to(fours_, earlier, add_four()));
      }
      total_ = total_ + (sum_of_bytes(eights) << 3);
      has_carries_ = true;
    }
    if (count == 0) return;
    Vector rest = Isa::broadcast(0);
    for (; count > 0; --count) rest = rest + count_in_bytes<Isa>(next());
    total_ = total_ + sum_of_bytes(rest);
  }

  /// For rows too narrow for a vector.
  LANELIFE_INLINE void add(Word word) {
    // Compilers know this for a popcount, and use the instruction if there is one. If not, their
    // own popcount would be a call.
    word -= word >> 1 & 0x5555'5555'5555'5555;
    word = (word & 0x3333'3333'3333'3333) + (word >> 2 & 0x3333'3333'3333'3333);
    in_words_ += ((word + (word >> 4)) & 0x0F0F'0F0F'0F0F'0F0F) * 0x0101'0101'0101'0101 >> 56;
  }

  [[nodiscard]] LANELIFE_INLINE std::uint64_t total() const {
    Vector all = total_;
    if (has_carries_) {
      all = all + sum_of_bytes(count_in_bytes<Isa>(ones_) + (count_in_bytes<Isa>(twos_) << 1) +
                               (count_in_bytes<Isa>(fours_) << 2));
    }
    Word lanes[Isa::lanes];  // NOLINT(modernize-avoid-c-arrays)
    Isa::store(lanes, all);
    std::uint64_t sum = in_words_;
    LANELIFE_UNROLL
    for (const Word lane : lanes) sum += lane;
    return sum;
  }

 private:
  /// Adds a and b to `sum`, bit by bit, and returns the carries.
  LANELIFE_INLINE static Vector add_to(Vector& sum, Vector a, Vector b) {
    if constexpr (requires { Isa::template ternary<0>(a, a, a); }) {
      constexpr int parity = 0x96;
      constexpr int majority_from_parity = 0xD4;
      sum = Isa::template ternary<parity>(sum, a, b);
      return Isa::template ternary<majority_from_parity>(a, b, sum);
    } else {
      const Vector odd = a ^ b;
      const Vector carries = Isa::select(odd, sum, a);
      sum = sum ^ odd;
      return carries;
    }
  }

  LANELIFE_INLINE static Vector sum_of_bytes(Vector bytes) {
    if constexpr (requires { Isa::sum_of_bytes(bytes); }) {
      return Isa::sum_of_bytes(bytes);
    } else {
      return add_fields<Isa, 32>(add_fields<Isa, 16>(add_fields<Isa, 8>(bytes)));
    }
  }

  Vector ones_ = Isa::broadcast(0);
  Vector twos_ = Isa::broadcast(0);
  Vector fours_ = Isa::broadcast(0);
  Vector total_ = Isa::broadcast(0);  ///< For each lane, without those three.
  std::uint64_t in_words_ = 0;
  bool has_carries_ = false;  ///< A tiny board is quicker without counting them.
};

template <class Isa>
std::uint64_t population(const Cells& board) {
  const Cells cells = board;
  BitCounter<Isa> counter;
  const auto add = [&]<class Of>(const Series<Of>& series) LANELIFE_INLINE_LAMBDA {
    const Word* const first = cells.first + series.start(cells.stride);
    const std::ptrdiff_t step = series.step(cells.stride);
    if constexpr (Of::lanes == Isa::lanes) {
      counter.add(first, step, series.count, series.mask);
    } else {
      for (std::ptrdiff_t i = 0; i < series.count; ++i) counter.add(first[i * step] & series.mask);
    }
    return true;
  };
  for_each_series<Isa>(cells, cells.stride, add);
  return counter.total();
}

}  // namespace lanelife::kernel
