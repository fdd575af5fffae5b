#include "engine/tuning.hpp"

#include <array>

#include "kernels/kernel.hpp"
#include "system/machine.hpp"

namespace lanelife::engine {
namespace {

Tuning measure_machine() {
  const system::Caches caches = system::caches();
  return {.name = "machine",
          .mixed_gates = system::is_amd(),
          .updates_per_thread = 8 << 20,
          .near_bytes = caches.level1 / 4,
          .far_bytes = caches.level2 / 2,
          .strip_generations = 10,
          .pass_generations = 24,
          .rows_per_generation = 48,
          .slab_bytes = 40 << 20,
          .slab_generations = 256,
          .may_skip = true};
}

/// Every band is as small as it can be, and every thread is used.
constexpr Tuning small_rows{.name = "small-rows",
                            .mixed_gates = false,
                            .updates_per_thread = 1,
                            .near_bytes = 1,
                            .far_bytes = 1,
                            .strip_generations = INT64_MAX,
                            .pass_generations = 1,
                            .rows_per_generation = 1,
                            .slab_bytes = 1,
                            .slab_generations = 1};

consteval Tuning small_strips() {
  Tuning tuning = small_rows;
  tuning.name = "small-strips";
  tuning.strip_generations = 1;
  tuning.pass_generations = 7;
  tuning.rows_per_generation = 2;
  tuning.slab_bytes = 40 << 20;
  return tuning;
}

consteval Tuning small_slabs() {
  Tuning tuning = small_strips();
  tuning.far_bytes = 24 << 10;  // Bands of whole rows, for boards up to about 1000 wide.
  tuning.name = "small-slabs";
  tuning.mixed_gates = true;
  tuning.slab_bytes = 1;
  tuning.slab_generations = 5;
  return tuning;
}

consteval Tuning patches() {
  Tuning tuning = small_rows;
  tuning.name = "patches";
  tuning.may_skip = true;
  tuning.forced_sparse_turn = 100;
  return tuning;
}

}  // namespace

Tuning machine_tuning() { return all_tunings().front(); }

std::span<const Tuning> all_tunings() {
  static const std::array tunings{measure_machine(), small_rows, small_strips(), small_slabs(),
                                  patches()};
  return tunings;
}

std::vector<std::int64_t> generation_thresholds(const Tuning& tuning) {
  if (tuning.forced_sparse_turn != 0)
    return {kernel::patch_halo, static_cast<std::int64_t>(tuning.forced_sparse_turn)};
  if (tuning.strip_generations == INT64_MAX) return {1};
  return {tuning.strip_generations, tuning.pass_generations, tuning.slab_generations};
}

}  // namespace lanelife::engine
