#pragma once

#include <lanelife/rule.hpp>

#include "kernels/kernel.hpp"
#include "rule/counts.hpp"

namespace lanelife::engine {

/// The coefficients for the two circuits of kernels/circuits/programmed.hpp.
kernel::Program life_like_program(Counts counts);
kernel::Program any_rule_program(const Rule& rule);
/// The tables for kernels/circuits/lookup.hpp.
kernel::Program lookup_program(const Rule& rule);

/// A kernel with its fastest circuit for one rule. It is a plain value, which threads and engines
/// may share. kernel::Sweeps describes the four sweeps.
class CompiledRule {
 public:
  CompiledRule(const kernel::Kernel& kernel, const Rule& rule, bool mixed_gates);

  [[nodiscard]] const kernel::Kernel& kernel() const { return *kernel_; }
  [[nodiscard]] std::ptrdiff_t lanes() const { return kernel_->lanes; }
  /// Whether the rule is not Life-like.
  [[nodiscard]] bool is_table_rule() const { return is_table_rule_; }

  void rows(const kernel::RowArea& tile) const { sweeps_.rows(program_, tile); }
  void words(const kernel::RowArea& tile) const { sweeps_.words(program_, tile); }
  void strips(const kernel::StripArea& tile, std::ptrdiff_t ahead) const {
    sweeps_.strips(program_, tile, ahead);
  }
  void narrow(const kernel::NarrowTorus& torus, std::ptrdiff_t generations) const {
    sweeps_.narrow(program_, torus, generations);
  }

 private:
  const kernel::Kernel* kernel_;
  bool is_table_rule_ = false;
  kernel::Program program_{};
  kernel::Sweeps sweeps_{};
};

}  // namespace lanelife::engine
