// What a sweep asks of a circuit:
//
//   Row                                the middle `cell` of three, and what else it keeps
//   row(west, cell, east)              makes one
//   rows(west, left, right, east)      makes two side by side, which may share gates
//   next(above, upper, lower, below)   the next generation of `upper` and `lower`
//
// Circuits and sweeps are templates on an instruction set, a type in an unnamed namespace. That
// gives every instance private linkage.
#pragma once

// A sweep keeps its rows in registers only if the whole circuit is inlined into it.
#define LANELIFE_INLINE [[gnu::always_inline]] inline
#define LANELIFE_INLINE_LAMBDA __attribute__((always_inline))

namespace lanelife::kernel {

template <class Value>
struct Two {
  Value first;
  Value second;
};

/// A cell, and the sum of it and its neighbours to the west and east.
template <class Vector>
struct RowSum {
  Vector ones;
  Vector twos;
  Vector cell;
};

}  // namespace lanelife::kernel
