#include "engine/compiled_rule.hpp"

#include <array>
#include <bit>
#include <initializer_list>

namespace lanelife::engine {
namespace {

using kernel::Program;

constexpr unsigned set_of(std::initializer_list<int> counts) {
  unsigned set = 0;
  for (const int count : counts) set |= 1U << count;
  return set;
}

/// Turns a function's first `count` values into the terms of its polynomial.
Rule::Table terms_of(Rule::Table values, std::size_t count) {
  for (std::size_t variable = 1; variable < count; variable *= 2) {
    for (std::size_t term = 0; term < count; ++term) {
      if ((term & variable) != 0 && values[term ^ variable]) values.flip(term);
    }
  }
  return values;
}

/// `terms` has `per_function` terms of each coefficient in turn.
Program program_of(const Rule::Table& terms, unsigned per_function) {
  Program program{};
  for (unsigned term = 0; term < terms.size(); ++term) {
    if (!terms[term]) continue;
    const unsigned index = term / per_function;
    program.coefficients[index] |= Program::function_pitch << term % per_function;
    program.nonzero_eights |= 1U << index / 8;
  }
  return program;
}

const kernel::Sweeps* own_sweeps(const kernel::Kernel& kernel, Counts counts, bool mixed_gates) {
  if (counts == Counts{set_of({3}), set_of({2, 3})}) {
    return mixed_gates ? &kernel.life_mixed_gates : &kernel.life;
  }
  if (counts == Counts{set_of({3, 6}), set_of({2, 3})}) return &kernel.high_life;
  if (counts == Counts{set_of({3, 6, 7, 8}), set_of({3, 4, 6, 7, 8})}) return &kernel.day_and_night;
  if (counts == Counts{set_of({2}), 0}) return &kernel.seeds;
  return nullptr;
}

}  // namespace

Program life_like_program(Counts counts) {
  constexpr unsigned sums = 10;
  Rule::Table values;
  for (unsigned sum = 0; sum < sums; ++sum) {
    values[2 * sum] = (counts.birth >> sum & 1) != 0;
    values[2 * sum + 1] = (counts.survival << 1 >> sum & 1) != 0;
  }
  return program_of(terms_of(values, 2 * sums), 2);
}

Program any_rule_program(const Rule& rule) {
  // In the table's index, the weights of west and east, and then of the variables of AnyRule.
  constexpr std::array weights{32U, 8U, 128U, 16U, 2U, 256U, 1U, 64U, 4U};
  Rule::Table values;
  for (unsigned bits = 0; bits < values.size(); ++bits) {
    unsigned cells = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) cells |= (bits >> i & 1) * weights[i];
    values[bits] = rule.table()[cells];
  }
  return program_of(terms_of(values, values.size()), 4);
}

Program lookup_program(const Rule& rule) {
  Program program{};
  for (unsigned cells = 0; cells < rule.table().size(); ++cells) {
    if (!rule.table()[cells]) continue;
    program.upper_results[cells % 64] |= 1U << cells / 64;
    program.lower_results[cells / 8] |= 1U << cells % 8;
  }
  return program;
}

CompiledRule::CompiledRule(const kernel::Kernel& kernel, const Rule& rule, bool mixed_gates)
    : kernel_(&kernel) {
  const std::optional<Counts> counts = counts_of(rule);
  if (!counts) {
    is_table_rule_ = true;
    sweeps_ = kernel.any_rule;
    program_ = any_rule_program(rule);
    if (kernel.lookup_rule.strips != nullptr && std::popcount(program_.nonzero_eights) > 4) {
      sweeps_ = kernel.lookup_rule;
      program_ = lookup_program(rule);
    }
  } else if (const kernel::Sweeps* own = own_sweeps(kernel, *counts, mixed_gates)) {
    sweeps_ = *own;
  } else {
    sweeps_ = kernel.life_like;
    program_ = life_like_program(*counts);
  }
}

}  // namespace lanelife::engine
