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
  /// If there is one, it stands in for `oracle` on the large cases.
  reference::Step quick_oracle = nullptr;
  /// The seconds that a case is expected to take. 0 unless the kernel has been timed.
  std::function<double(const Case& call)> seconds = [](const Case&) { return 0; };
  std::string skip_reason = "cannot run on this CPU and operating system";

  [[nodiscard]] reference::Step oracle_for(const Case& call) const {
    return quick_oracle != nullptr && is_large(call) ? quick_oracle : oracle;
  }
  static bool is_large(const Case& call) {
    return cell_updates(call.input.size(), call.generations) > 10'000'000;
  }
};

KernelUnderTest engine_under_test(const engine::KernelEntry& entry);
KernelUnderTest plugin_under_test(const Plugin& plugin);

/// Throws unless the kernel that is a plugin's `quick_oracle` agrees with the reference.
void require_sound_quick_oracle();
/// Times the plugin briefly, in isolation, and gives its KernelUnderTest::seconds.
std::function<double(const Case&)> time_plugin(const Plugin& plugin, const RunOptions& options);

/// Runs the same cases on all of the kernels, and gives a result for each.
std::vector<Result> check_all(const std::vector<KernelUnderTest>& all_tested,
                              const Capabilities& capabilities, const RunOptions& options);

}  // namespace lanelife::verify
