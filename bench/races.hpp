// Work that is timed in turns with a rival that must reach the same result.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/result.hpp"

namespace lanelife::bench {

struct Race {
  std::string name;  ///< "effective/acorn/plane/generations:5206"
  /// Throws if a result is wrong. Its "best_seconds" is lanelife's time.
  std::function<Figures()> run;
  std::string_view section = section::effective;
};

std::vector<Race> races();

}  // namespace lanelife::bench
