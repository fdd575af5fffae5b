#include "summary.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace lanelife::cli {
namespace {

std::string rule_string(const Universe& universe) {
  return to_string(RuleString{universe.rule(), universe.bounds()});
}

}  // namespace

std::string Summary::json() const {
  using Json = nlohmann::ordered_json;
  const std::optional<Box> box = universe.bounding_box();
  Json summary = {
      {"generation", universe.generation()},
      {"population", universe.population()},
      {"bounding_box", box ? Json::array({box->left, box->top, box->right, box->bottom}) : Json()},
      {"rule", rule_string(universe)},
      {"kernel", universe.kernel()},
      {"threads", universe.threads()},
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
  const std::optional<Box> box = universe.bounding_box();
  return fmt::format(
      "{}"
      "generation    {}\n"
      "population    {}\n"
      "bounding box  {}\n"
      "rule          {}\n"
      "kernel        {}\n"
      "threads       {}\n"
      "seconds       {:.6f}\n",
      first, universe.generation(), universe.population(),
      box ? to_string(box->size()) + " at " + to_string(box->corner()) : "none",
      rule_string(universe), universe.kernel(), universe.threads(), stepping.count());
}

}  // namespace lanelife::cli
