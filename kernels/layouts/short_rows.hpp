// Generations in place, in the public layout, for rows that are shorter than a vector.
//
// A vector is cut into slots of 1, 2, 4 or 8 words, with a row in each. A turn loads two vectors of
// consecutive rows and deals them into even and odd ones, which are the circuit's `upper` and
// `lower`. Each row is summed once: the outer rows are those sums, moved along by a slot.
//
//   memory   0 1 2 3 | 4 5 6 7        above  -1 1 3 5      from the last turn and this one
//                                     upper   0 2 4 6
//                                     lower   1 3 5 7
//                                     below   2 4 6 8      from this turn and the next
//
// Between the generations of one call, a turn is stored as it is dealt, with the even rows first.
// That leaves its first and last rows where they were.
#pragma once

#include "kernels/circuits/circuit.hpp"
#include "kernels/kernel.hpp"
#include "kernels/layouts/row_ends.hpp"

namespace lanelife::kernel {

template <class Circuit>
concept SumsRows = requires(typename Circuit::Row row) {
  row.ones;
};

template <class Circuit, class Row>
[[gnu::noinline]] auto next_by_call(Circuit& circuit, const Row& above, const Row& upper,
                                    const Row& lower, const Row& below) {
  return circuit.next(above, upper, lower, below);
}

/// `circuit.next`. The circuits for tables are so large that one copy serves every size of slot.
template <class Circuit, class Row>
LANELIFE_INLINE auto next_rows(Circuit& circuit, const Row& above, const Row& upper,
                               const Row& lower, const Row& below) {
  if constexpr (SumsRows<Circuit>) {
    return circuit.next(above, upper, lower, below);
  } else {
    return next_by_call(circuit, above, upper, lower, below);
  }
}

/// Moves rows between memory and vectors that have a slot of `size` words for each.
template <class Isa, int size>
class Slots {
 public:
  using Vector = typename Isa::Vector;
  static constexpr int count = Isa::lanes / size;
  static constexpr int rows_per_turn = 2 * count;

  LANELIFE_INLINE Slots(std::ptrdiff_t words, std::ptrdiff_t stride, std::ptrdiff_t rows)
      : stride_(stride),
        rows_(rows),
        is_as_in_memory_(words == size && stride == size),
        whole_turns_end_(is_as_in_memory_ ? rows & -rows_per_turn : 0),
        row_lanes_((1U << words) - 1),
        last_turn_lanes_((1U << (rows & (rows_per_turn - 1)) * size) - 1) {}

  /// One row in every slot.
  [[nodiscard]] LANELIFE_INLINE Vector repeat(const Word* row) const {
    if constexpr (size == 1) return Isa::broadcast(*row);
    const Vector first = Isa::load_lanes(row, row_lanes_, Isa::broadcast(0));
    return pick(first, first, [](int /*slot*/) { return 0; });
  }

  /// The even and the odd rows of the turn at row `y`. Slots past the last row are from `below`.
  [[nodiscard]] LANELIFE_INLINE Two<Vector> load(const Word* first, std::ptrdiff_t y, Vector below,
                                                 bool is_dealt) const {
    const Word* const at = first + y * stride_;
    Vector a = below;
    Vector b = below;
    if (y < whole_turns_end_) [[likely]] {
      a = Isa::load(at);
      b = Isa::load(at + Isa::lanes);
      if (is_dealt) return {a, b};
    } else if (y >= rows_) {
      return {a, b};
    } else if (is_as_in_memory_) {
      a = Isa::load_lanes(at, last_turn_lanes_, a);
      b = Isa::load_lanes(at + Isa::lanes, last_turn_lanes_ >> Isa::lanes, b);
    } else {
      for_each_row(y, 0, [&](std::ptrdiff_t offset, unsigned lanes) LANELIFE_INLINE_LAMBDA {
        a = Isa::load_lanes(at + offset, lanes, a);
      });
      for_each_row(y, count, [&](std::ptrdiff_t offset, unsigned lanes) LANELIFE_INLINE_LAMBDA {
        b = Isa::load_lanes(at + offset, lanes, b);
      });
    }
    return {pick(a, b, [](int slot) { return 2 * slot; }),
            pick(a, b, [](int slot) { return 2 * slot + 1; })};
  }

  LANELIFE_INLINE void store(Word* first, std::ptrdiff_t y, Vector even, Vector odd,
                             bool stays_dealt) const {
    Word* const at = first + y * stride_;
    if (stays_dealt && y < whole_turns_end_) {
      Isa::store(at, even);
      return Isa::store(at + Isa::lanes, odd);
    }
    const Vector a = pick(even, odd, [](int slot) { return source_of_row(slot); });
    const Vector b = pick(even, odd, [](int slot) { return source_of_row(count + slot); });
    if (y < whole_turns_end_) [[likely]] {
      Isa::store(at, a);
      Isa::store(at + Isa::lanes, b);
    } else if (is_as_in_memory_) {
      Isa::store_lanes(at, last_turn_lanes_, a);
      Isa::store_lanes(at + Isa::lanes, last_turn_lanes_ >> Isa::lanes, b);
    } else {
      for_each_row(y, 0, [&](std::ptrdiff_t offset, unsigned lanes) LANELIFE_INLINE_LAMBDA {
        Isa::store_lanes(at + offset, lanes, a);
      });
      for_each_row(y, count, [&](std::ptrdiff_t offset, unsigned lanes) LANELIFE_INLINE_LAMBDA {
        Isa::store_lanes(at + offset, lanes, b);
      });
    }
  }

  /// The next generation of a turn, given the odd rows of the one before and the even of the next.
  template <class Row>
  LANELIFE_INLINE static Two<Vector> next(auto& circuit, const Row& before, const Row& upper,
                                          const Row& lower, const Row& after) {
    return next_rows(circuit, slots_from<count - 1>(before, lower), upper, lower,
                     slots_from<1>(upper, after));
  }

  /// The Row that starts `first` slots into `a`, and runs on into `b`.
  template <int first, class Row>
  LANELIFE_INLINE static Row slots_from(const Row& a, const Row& b) {
    const auto& [a0, a1, a2] = a;
    const auto& [b0, b1, b2] = b;
    return {lanes_from<Isa, first * size>(a0, b0), lanes_from<Isa, first * size>(a1, b1),
            lanes_from<Isa, first * size>(a2, b2)};
  }

 private:
  static constexpr int source_of_row(int row) { return row % 2 * count + row / 2; }

  /// Slot i of the result is slot `from(i)` of `a` followed by `b`.
  template <class From>
  LANELIFE_INLINE static Vector pick(Vector a, Vector b, From /*from*/) {
    return pick_lanes<Isa>(a, b, [](int lane) { return From{}(lane / size) * size + lane % size; });
  }

  /// Calls visit(offset, lanes) for each row of the vector that starts `skipped` rows into the turn
  /// at `y`. The vector at `offset` words from the turn has that row in the lanes of its slot.
  LANELIFE_INLINE void for_each_row(std::ptrdiff_t y, int skipped, auto visit) const {
    const std::ptrdiff_t left = rows_ - y - skipped;
    const std::ptrdiff_t slots = left < count ? left : count;
#pragma GCC unroll 1
    for (std::ptrdiff_t slot = 0; slot < slots; ++slot) {
      visit((skipped + slot) * stride_ - slot * size, row_lanes_ << slot * size);
    }
  }

  std::ptrdiff_t stride_;
  std::ptrdiff_t rows_;
  bool is_as_in_memory_;  ///< Whether rows fill their slots, and have nothing between them.
  std::ptrdiff_t whole_turns_end_;
  unsigned row_lanes_;
  unsigned last_turn_lanes_;  ///< Of both its vectors.
};

template <class Isa, class Circuit, int slot_size>
[[gnu::noinline]] void sweep_slots(const Program& program, const RowShape& shape,
                                   const ShortRows& job) {
  using Vector = typename Isa::Vector;
  using Row = typename Circuit::Row;
  using Memory = Slots<Isa, slot_size>;
  const std::ptrdiff_t rows = job.area.rows;
  const Memory slots(shape.words, job.area.stride, rows);
  const RowEnds<Isa> ends(shape);
  const Vector west_lanes = Isa::load(shape.west.lanes);
  const Vector east_lanes = Isa::load(shape.east.lanes);
  const auto sum = [&](Vector cell) LANELIFE_INLINE_LAMBDA {
    if constexpr (slot_size == 1) {
      return Circuit::row(ends.west(cell, cell), cell, ends.east(cell, cell));
    } else {
      return Circuit::row(ends.west(Isa::permute(cell, west_lanes), cell), cell,
                          ends.east(cell, Isa::permute(cell, east_lanes)));
    }
  };

  auto circuit = make_circuit<Circuit>(program);
  const auto advance = [&](Word* first, Vector row_above, Vector row_below, bool is_dealt,
                           bool stays_dealt) LANELIFE_INLINE_LAMBDA {
    constexpr int turn = Memory::rows_per_turn;
    Two<Vector> cells = slots.load(first, 0, row_below, is_dealt);
    // Loaded a turn early, or the gates that wait for it would fill the CPU's instruction queues.
    Two<Vector> ahead = slots.load(first, turn, row_below, is_dealt);
    Row before = sum(row_above);
    Row upper = sum(cells.first);
    for (std::ptrdiff_t y = 0; y < rows; y += turn) {
      Row lower = sum(cells.second);
      Row after = sum(ahead.first);
      cells = ahead;
      ahead = slots.load(first, y + 2 * turn, row_below, is_dealt);
      auto next = Memory::next(circuit, before, upper, lower, after);
      next = ends.merge(next, upper.cell, lower.cell);
      slots.store(first, y, next.first, next.second, stays_dealt);
      before = lower;
      upper = after;
    }
  };

  const auto [area, first_above, first_below, generations, areas, pitch, outer_pitch] = job;
  for (std::ptrdiff_t i = 0; i < areas; ++i) {
    Word* const first = area.first + i * pitch;
    const Word* const above = first_above + i * outer_pitch;
    const Word* const below = first_below + i * outer_pitch;
    for (std::ptrdiff_t left = generations; left > 0; --left) {
      advance(first, slots.repeat(above), slots.repeat(below), left != generations, left != 1);
    }
  }
}

/// The 64x64 torus, the usual board of search programs. Its rows need no carries, and fit in
/// AVX-512's registers. A generation is so brief that its latency counts as much as its gates.
template <class Isa, class Circuit>
struct TorusOf64 {
  using Vector = typename Isa::Vector;
  using Row = typename Circuit::Row;
  using Memory = Slots<Isa, 1>;

  [[gnu::noinline]] static void sweep(const Program& program, const ShortRows& job) {
    auto circuit = make_circuit<Circuit>(program);
    for (std::ptrdiff_t i = 0; i < job.areas; ++i) {
      Word* const first = job.area.first + i * job.pitch;
      job.generations == 1 ? step_once(circuit, first) : step(circuit, first, job.generations);
    }
  }

  LANELIFE_INLINE static Row sum(Vector cell) {
    return Circuit::row(Isa::template rotate_left<1>(cell), cell,
                        Isa::template rotate_left<63>(cell));
  }

  /// Without dealing the rows, which would save gates but take longer.
  LANELIFE_INLINE static void step_once(Circuit& circuit, Word* first) {
    constexpr int lanes = Isa::lanes;
    Row before = sum(Isa::load(first + 64 - lanes));
    Row top = sum(Isa::load(first));
    Row middle = top;
    LANELIFE_UNROLL
    for (int y = 0; y < 64; y += lanes) {
      Row after = y + lanes == 64 ? top : sum(Isa::load(first + y + lanes));
      Isa::store(first + y, circuit
                                .next(Memory::template slots_from<lanes - 1>(before, middle),
                                      middle, Memory::template slots_from<1>(middle, after), middle)
                                .first);
      before = middle;
      middle = after;
    }
  }

  LANELIFE_INLINE static void step(Circuit& circuit, Word* first, std::ptrdiff_t generations) {
    constexpr int rows = Memory::rows_per_turn;
    constexpr int turns = 64 / rows;
    const Memory slots(1, 1, 64);
    Two<Vector> cells[turns];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 4
    for (int i = 0; i < turns; ++i) cells[i] = slots.load(first, i * rows, {}, false);
    for (; generations > 0; --generations) {
      Row before = sum(cells[turns - 1].second);
      Row top = sum(cells[0].first);
      Row upper = top;
#pragma GCC unroll 4
      for (int i = 0; i < turns; ++i) {
        Row lower = sum(cells[i].second);
        Row after = i + 1 == turns ? top : sum(cells[i + 1].first);
        cells[i] = Memory::next(circuit, before, upper, lower, after);
        before = lower;
        upper = after;
      }
    }
#pragma GCC unroll 4
    for (int i = 0; i < turns; ++i)
      slots.store(first, i * rows, cells[i].first, cells[i].second, false);
  }
};

/// Takes the smallest slot that holds a row.
template <class Isa, class Circuit, int slot_size = 1>
void sweep_short_rows(const Program& program, const RowShape& shape, const ShortRows& job) {
  if constexpr (Isa::lanes > 1) {
    if constexpr (slot_size == 1 && Circuit::is_unrollable) {
      if (shape.is_torus_of_64 && job.area.stride == 1) {
        return TorusOf64<Isa, Circuit>::sweep(program, job);
      }
    }
    if constexpr (slot_size < Isa::lanes - 1) {
      if (shape.words > slot_size) {
        return sweep_short_rows<Isa, Circuit, 2 * slot_size>(program, shape, job);
      }
    }
    sweep_slots<Isa, Circuit, slot_size>(program, shape, job);
  }
}

}  // namespace lanelife::kernel
