#pragma once

#include <array>
#include <cstdint>

#include "bench/result.hpp"

namespace lanelife::bench {

/// Soups on a square torus.
struct SettlingWork {
  std::int64_t side;
  std::uint64_t soups;
};

inline constexpr std::array<SettlingWork, 4> settling_works{
    {{256, 32}, {512, 16}, {1024, 6}, {2048, 2}}};

/// Times settle() in turn with one call of Engine::step to generation transient + period, which
/// must give the same cells.
Figures time_settling(const SettlingWork& work);

}  // namespace lanelife::bench
