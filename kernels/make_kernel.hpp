#pragma once

#include "kernels/kernel.hpp"
#include "kernels/life_circuits.hpp"
#include "kernels/logic_probe.hpp"
#include "kernels/row_sweep.hpp"

namespace lanelife::kernel {

/// Every entry point, from one instruction set's primitives and its circuit for Life.
template <class Isa, template <class> class Life>
consteval Kernel make_kernel() {
  return {.lanes = Isa::lanes,
          .probe_logic = probe_logic<Isa>,
          .step_rows = sweep_rows<Isa, Life<Isa>>};
}

}  // namespace lanelife::kernel
