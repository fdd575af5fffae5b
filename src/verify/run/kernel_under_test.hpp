// The one interface through which the checker calls the engine's kernels and plugins.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lanelife/verify.hpp>

#include "engine/dispatch.hpp"
#include "reference/reference.hpp"
#include "verify/cases/generator.hpp"
#include "verify/run/guarded_board.hpp"
#include "verify/run/isolation.hpp"

namespace lanelife::verify {

struct KernelUnderTest {
  std::string name;
  /// Makes the call, and says what was wrong with it. Empty if the kernel cannot run here.
  std::function<std::optional<Fault>(const Case& call, const Board& expected)> run{};
  std::function<bool(const Case& call)> supports = [](const Case&) { return true; };
  /// Generated cases of more cell updates than this are left out, for a slow kernel.
  std::uint64_t max_updates = UINT64_MAX;
  /// The reference that gives the expected cells.
  reference::Step oracle = reference::step_scalar;
};

KernelUnderTest engine_under_test(const engine::KernelEntry& entry);
KernelUnderTest plugin_under_test(const Plugin& plugin);

/// Runs the same cases on all of the kernels, and gives a result for each.
std::vector<Result> check_all(const std::vector<KernelUnderTest>& all_tested,
                              const Capabilities& capabilities, const RunOptions& options);

}  // namespace lanelife::verify
