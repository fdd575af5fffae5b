#include "tools/common/run_summary.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace lanelife::cli {

std::string RunSummary::json() const {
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

std::string RunSummary::text() const {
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

}  // namespace lanelife::cli
