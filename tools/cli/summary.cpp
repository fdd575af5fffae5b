#include "tools/cli/summary.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace lanelife::cli {

std::string Summary::json() const {
  using Json = nlohmann::ordered_json;
  const std::optional<Box>& box = universe.box;
  Json summary = {
      {"generation", universe.generation},
      {"population", universe.population},
      {"bounding_box", box ? Json::array({box->left, box->top, box->right, box->bottom}) : Json()},
      {"rule", to_string(universe.rule)},
      {"kernel", universe.kernel},
      {"threads", universe.threads},
      {"seconds", stepping.count()},
  };
  for (const auto& [name, value] : more) summary[name] = value ? Json(*value) : Json();
  return summary.dump() + "\n";
}

std::string Summary::text() const {
  std::string first;
  for (const auto& [name, value] : more) {
    first += fmt::format("{:<14}{}\n", name, value ? std::to_string(*value) : "unknown");
  }
  const std::optional<Box>& box = universe.box;
  return fmt::format(
      "{}"
      "generation    {}\n"
      "population    {}\n"
      "bounding box  {}\n"
      "rule          {}\n"
      "kernel        {}\n"
      "threads       {}\n"
      "seconds       {:.6f}\n",
      first, universe.generation, universe.population,
      box ? to_string(box->size()) + " at " + to_string(box->corner()) : "none",
      to_string(universe.rule), universe.kernel, universe.threads, stepping.count());
}

std::string csv_row(std::uint64_t generation, std::uint64_t population, const Bounds& bounds) {
  const auto [width, height] = bounds.size;
  const double area = static_cast<double>(width) * static_cast<double>(height);
  const std::string density =
      bounds.finite() ? fmt::format("{}", static_cast<double>(population) / area) : "";
  return fmt::format("{},{},{}\n", generation, population, density);
}

}  // namespace lanelife::cli
