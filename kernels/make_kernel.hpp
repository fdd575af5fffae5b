#pragma once

#include "kernels/built.hpp"
#include "kernels/circuits/life.hpp"
#include "kernels/circuits/lookup.hpp"
#include "kernels/circuits/named.hpp"
#include "kernels/circuits/programmed.hpp"
#include "kernels/kernel.hpp"
#include "kernels/layouts/batch_group.hpp"
#include "kernels/layouts/long_rows.hpp"
#include "kernels/layouts/patch_column.hpp"
#include "kernels/layouts/short_rows.hpp"
#include "kernels/layouts/strip_halo.hpp"
#include "kernels/layouts/strip_packing.hpp"
#include "kernels/layouts/strip_sweep.hpp"
#include "kernels/logic_probe.hpp"
#include "kernels/operations/boolean.hpp"
#include "kernels/operations/bounding_box.hpp"
#include "kernels/operations/bytes.hpp"
#include "kernels/operations/count_eights.hpp"
#include "kernels/operations/population.hpp"

namespace lanelife::kernel {

template <class Isa, class Circuit>
consteval Sweeps make_sweeps() {
  return {.long_rows = sweep_long_rows<Isa, Circuit>,
          .short_rows = sweep_short_rows<Isa, Circuit>,
          .words = sweep_words<Isa, Circuit>,
          .strips = sweep_strips<Isa, Circuit>};
}

template <class Isa>
consteval Sweeps make_lookup_sweeps() {
  if constexpr (requires { &Isa::look_up_64; }) {
    return make_sweeps<Isa, LookupRule<Isa>>();
  } else {
    return {};
  }
}

template <class Isa>
consteval BoardOperations make_operations() {
  using enum Combination;
  return {.population = population<Isa>,
          .bounding_box = bounding_box<Isa>,
          .are_equal = are_equal<Isa>,
          .combine = {combine<Isa, copy>, combine<Isa, bit_and>, combine<Isa, bit_or>,
                      combine<Isa, bit_xor>, combine<Isa, and_not>, combine<Isa, invert>},
          .pack_bytes = pack_bytes<Isa>,
          .unpack_bytes = unpack_bytes<Isa>,
          .count_eights = count_eights<Isa>};
}

/// Every entry point, from one instruction set's primitives and its circuits for Life.
template <class Isa, template <class> class Life, template <class> class MixedGates = Life>
consteval Kernel make_kernel() {
  using Sums = MixedGates<Isa>;
  Kernel kernel{.lanes = Isa::lanes,
                .uses_row_pairs = uses_row_pairs<Isa>,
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
                .sweep_own_rules = sweep_strips<Isa, RuleForEachBit<Isa, Sums>>,
                .gather_patches = gather_patches<Isa, true>,
                .gather_without_halos = gather_patches<Isa, false>,
                .scatter_patches = scatter_patches<Isa>,
                .find_wakes = find_wakes<Isa>,
                .operations = make_operations<Isa>()};
  return kernel;
}

}  // namespace lanelife::kernel
