#pragma once

#include "kernels/circuits/life.hpp"
#include "kernels/circuits/lookup.hpp"
#include "kernels/circuits/named.hpp"
#include "kernels/circuits/programmed.hpp"
#include "kernels/kernel.hpp"
#include "kernels/layouts/batch_group.hpp"
#include "kernels/layouts/byte_rows.hpp"
#include "kernels/layouts/patch_column.hpp"
#include "kernels/layouts/row_sweep.hpp"
#include "kernels/layouts/strip_halo.hpp"
#include "kernels/layouts/strip_packing.hpp"
#include "kernels/layouts/strip_sweep.hpp"
#include "kernels/logic_probe.hpp"

namespace lanelife::kernel {

template <class Isa, class Circuit>
consteval Sweeps make_sweeps() {
  return {.rows = sweep_rows<Isa, Circuit, true>,
          .words = sweep_rows<Isa, Circuit, false>,
          .strips = sweep_strips<Isa, Circuit>,
          .narrow = sweep_narrow<Isa, Circuit>};
}

template <class Isa>
consteval Sweeps make_lookup_sweeps() {
  if constexpr (requires { &Isa::look_up_64; }) {
    return make_sweeps<Isa, LookupRule<Isa>>();
  } else {
    return {};
  }
}

/// Every entry point, from one instruction set's primitives and its circuits for Life.
template <class Isa, template <class> class Life, template <class> class MixedGates = Life>
consteval Kernel make_kernel() {
  using Sums = MixedGates<Isa>;
  Kernel kernel{.lanes = Isa::lanes,
                .probe_logic = probe_logic<Isa>,
                .life = make_sweeps<Isa, Life<Isa>>(),
                .life_mixed_gates = make_sweeps<Isa, MixedGates<Isa>>(),
                .high_life = make_sweeps<Isa, HighLife<Isa, Sums>>(),
                .day_and_night = make_sweeps<Isa, DayAndNight<Isa, Sums>>(),
                .seeds = make_sweeps<Isa, Seeds<Isa, Sums>>(),
                .life_like = make_sweeps<Isa, LifeLike<Isa, Sums>>(),
                .any_rule = make_sweeps<Isa, AnyRule<Isa>>(),
                .lookup_rule = make_lookup_sweeps<Isa>(),
                .pack_strips = pack_strips<Isa>,
                .unpack_strips = unpack_strips<Isa>,
                .extend_strips = extend_strips<Isa>,
                .extend_lanes = extend_lanes<Isa>,
                .clear_strip = clear_strip<Isa>,
                .pack_boards = pack_boards<Isa>,
                .unpack_boards = unpack_boards<Isa>,
                .fill_group_halo = fill_group_halo<Isa>,
                .compare_groups = compare_groups<Isa>,
                .gather_patches = gather_patches<Isa>,
                .scatter_patches = scatter_patches<Isa>,
                .find_changes = find_changes<Isa>};
  if constexpr (requires { &Isa::nonzero_of_64; }) {
    kernel.pack_bytes = pack_bytes<Isa>;
    kernel.unpack_bytes = unpack_bytes<Isa>;
  }
  return kernel;
}

}  // namespace lanelife::kernel
