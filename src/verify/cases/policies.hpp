// The layout policies under which the checker runs the engine. Beside the machine's own, they send
// small boards down the paths that are meant for large ones. Saved cases name them, so names stay.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/policy.hpp"
#include "kernels/kernel.hpp"

namespace lanelife::verify {

/// Never leaves the board.
class BoardPolicy : public engine::LayoutPolicy {
 public:
  using LayoutPolicy::LayoutPolicy;

  [[nodiscard]] Review review_board(
      const engine::Outlook& /*outlook*/, Size /*board*/,
      const std::function<engine::Activity()>& /*sample*/) const override {
    return {false, UINT64_MAX};
  }
};

/// Goes to patches and back in turn, whether they pay or not. It frees each glider as soon as it
/// may.
class AlternatingPolicy : public engine::LayoutPolicy {
 public:
  static constexpr std::uint64_t generations_in_patches = 100;
  static constexpr std::uint64_t generations_on_board = 3;

  using LayoutPolicy::LayoutPolicy;

  [[nodiscard]] Review review_board(
      const engine::Outlook& /*outlook*/, Size /*board*/,
      const std::function<engine::Activity()>& /*sample*/) const override {
    return {true, 1};
  }
  [[nodiscard]] std::uint64_t least_generations_in_patches() const override {
    return generations_in_patches;
  }
  [[nodiscard]] bool prefers_board(const engine::Outlook& /*outlook*/, std::uint64_t /*stepped*/,
                                   double /*board_cells*/) const override {
    return true;
  }
  [[nodiscard]] std::uint64_t next_wait(std::uint64_t /*last_wait*/,
                                        std::uint64_t /*age*/) const override {
    return generations_on_board;
  }
  [[nodiscard]] std::uint64_t work_between_glider_searches(
      std::uint64_t /*looked_at*/) const override {
    return 0;
  }
};

/// Every block is as small as it can be, and every thread is used.
constexpr engine::Tuning small_rows(std::string_view name = "small-rows") {
  return {.name = name,
          .mixed_gates = false,
          .updates_per_thread = 1,
          .brief_words = 0,
          .block_rows = 6,
          .l2_budget = 1,
          .strip_generations = UINT64_MAX,
          .pass_generations = 1,
          .rows_per_generation = 1,
          .slab_bytes = 1,
          .slab_generations = 1,
          .group_idle_generations = 6};
}

constexpr engine::Tuning small_strips() {
  engine::Tuning tuning = small_rows("small-strips");
  tuning.strip_generations = 1;
  tuning.pass_generations = 7;
  tuning.rows_per_generation = 2;
  tuning.slab_bytes = 40 << 20;
  tuning.slab_generations = 9;
  return tuning;
}

constexpr engine::Tuning small_slabs() {
  engine::Tuning tuning = small_strips();
  tuning.name = "small-slabs";
  tuning.l2_budget = 24 << 10;  // Blocks of whole rows, for boards up to about 1000 wide.
  tuning.mixed_gates = true;
  tuning.slab_bytes = 1;
  tuning.slab_generations = 5;
  return tuning;
}

/// Where all_policies() has the AlternatingPolicy.
inline constexpr std::int64_t patches_policy = 4;

/// The machine's own is first.
inline std::span<const engine::LayoutPolicy* const> all_policies() {
  static const BoardPolicy rows(small_rows());
  static const BoardPolicy strips(small_strips());
  static const BoardPolicy slabs(small_slabs());
  static const AlternatingPolicy patches(small_rows("patches"));
  static const auto all = std::to_array<const engine::LayoutPolicy*>(
      {&engine::machine_policy(), &rows, &strips, &slabs, &patches});
  return all;
}

/// The generation counts at which a call takes another path or needs another pass.
inline std::vector<std::int64_t> generation_thresholds(std::int64_t policy) {
  if (policy == patches_policy)
    return {kernel::patch_halo, AlternatingPolicy::generations_in_patches};
  const engine::Tuning& tuning = all_policies()[policy]->tuning;
  if (tuning.strip_generations == UINT64_MAX) return {1};
  // Left to itself, the engine changes to strips at a length that depends on the board.
  return {static_cast<std::int64_t>(tuning.strip_generations.value_or(12)), tuning.pass_generations,
          tuning.slab_generations};
}

}  // namespace lanelife::verify
