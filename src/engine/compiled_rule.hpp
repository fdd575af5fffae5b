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

  void long_rows(const kernel::RowShape& shape, const kernel::LongRows& rows) const {
    sweeps_.long_rows(program_, shape, rows);
  }
  void short_rows(const kernel::RowShape& shape, const kernel::ShortRows& rows) const {
    sweeps_.short_rows(program_, shape, rows);
  }
  void words(const kernel::WordColumn& column) const { sweeps_.words(program_, column); }
  void strips(const kernel::StripArea& tile, const kernel::StripShape* shape,
              std::ptrdiff_t ahead) const {
    sweeps_.strips(program_, tile, shape, ahead);
  }

 private:
  const kernel::Kernel* kernel_;
  bool is_table_rule_ = false;
  kernel::Program program_{};
  kernel::Sweeps sweeps_{};
};

}  // namespace lanelife::engine
