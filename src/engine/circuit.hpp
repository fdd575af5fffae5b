#pragma once

#include <lanelife/rule.hpp>

#include "kernels/kernel.hpp"
#include "rule/counts.hpp"

namespace lanelife::engine {

/// The coefficients for the two circuits of kernels/programmed_circuits.hpp.
kernel::Program life_like_program(Counts counts);
kernel::Program any_rule_program(const Rule& rule);
/// The tables for kernels/lookup_circuit.hpp.
kernel::Program lookup_program(const Rule& rule);

/// A kernel's fastest sweeps for one rule. kernel::Sweeps describes them.
class Circuit {
 public:
  /// A reference stepper has no kernel, and gets no sweeps.
  Circuit(const kernel::Kernel* kernel, const Rule& rule, bool mixed_gates);

  void rows(const kernel::RowTile& tile) const { sweeps_.rows(program_, tile); }
  void words(const kernel::RowTile& tile) const { sweeps_.words(program_, tile); }
  void strips(const kernel::StripTile& tile, std::ptrdiff_t ahead) const {
    sweeps_.strips(program_, tile, ahead);
  }
  void narrow(const kernel::NarrowTorus& torus, std::ptrdiff_t generations) const {
    sweeps_.narrow(program_, torus, generations);
  }

 private:
  kernel::Program program_{};
  kernel::Sweeps sweeps_{};
};

}  // namespace lanelife::engine
