#include "engine/tuning.hpp"

#include <array>

namespace lanelife::engine {

Tuning machine_tuning() {
  return {.name = "machine", .band_bytes = 12 << 10, .updates_per_thread = 4 << 20};
}

std::span<const Tuning> all_tunings() {
  static const std::array tunings{
      machine_tuning(),
      Tuning{.name = "small-rows", .band_bytes = 1, .updates_per_thread = 1},
  };
  return tunings;
}

std::vector<std::int64_t> generation_thresholds(const Tuning& /*tuning*/) {
  return {1};  // Every pass is one generation deep.
}

}  // namespace lanelife::engine
