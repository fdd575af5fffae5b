#include "tools/common/run_command.hpp"

#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tools/common/command.hpp"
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

std::vector<Option> run_options(RunArguments& arguments, Option output) {
  return with_input_options(
      arguments.input,
      {required({"--steps", "N", "Generations to advance, counted from the file's",
                 store(arguments.plan.steps, parse_count)}),
       std::move(output),
       {"--checkpoint", "SECONDS", "Also save to the output whenever this long has passed",
        store(arguments.plan.checkpoint_seconds, parse_amount)},
       flag("--json", "Print the summary as one JSON object", arguments.json),
       flag("--csv", "Print rows of generation, population and density instead", arguments.csv),
       {"--every", "K", "Generations between the rows of --csv (default: 1)",
        store(arguments.plan.every, parse_count)}});
}

void check_together(const RunArguments& arguments, bool has_frames) {
  if (arguments.csv && arguments.json) refuse("give either --csv or --json, not both");
  if (arguments.plan.every && !arguments.csv && !has_frames) refuse("--every needs --csv");
  if (arguments.plan.every == 0U) refuse("--every must be at least 1");
  if (arguments.plan.checkpoint_seconds && !arguments.output) refuse("--checkpoint needs -o FILE");
}

void print_summary(const RunSummary& summary, bool json) {
  print(json ? json_of(summary) : table_of(summary));
}

}  // namespace lanelife::cli
