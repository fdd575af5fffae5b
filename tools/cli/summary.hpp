#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lanelife/universe.hpp>

namespace lanelife::cli {

/// What `run` and `settle` print at the end.
struct Summary {
  struct Figure {
    std::string name;
    std::optional<std::uint64_t> value;  ///< Empty if it is not known.
  };

  const Universe& universe;
  std::chrono::duration<double> stepping;
  std::vector<Figure> more{};

  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string text() const;
};

}  // namespace lanelife::cli
