#include "tools/common/run_summary.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string json_of(const RunSummary& figures) {
  const auto& [universe, stepping, more] = figures;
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

std::string table_of(const RunSummary& figures) {
  const auto& [universe, stepping, more] = figures;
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

}  // namespace

void print_summary(const RunSummary& summary, bool json) {
  print(json ? json_of(summary) : table_of(summary));
}

}  // namespace lanelife::cli
