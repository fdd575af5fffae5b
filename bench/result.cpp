#include "bench/result.hpp"

#include <sstream>

namespace lanelife::bench {

std::string Result::name_part(int index) const {
  std::istringstream parts(name);
  std::string part;
  for (int i = 0; i <= index; ++i) {
    if (!std::getline(parts, part, '/')) return "";
  }
  return part;
}

std::optional<double> Result::figure(const std::string& key) const {
  const auto found = figures.find(key);
  return found != figures.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace lanelife::bench
