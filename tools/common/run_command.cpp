#include "tools/common/run_command.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/common/command.hpp"
#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

using Json = nlohmann::ordered_json;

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
  if (arguments.plan.checkpoint_seconds && has_extension(arguments.output, ".apg"))
    refuse("an apgcode cannot hold a checkpoint");
  if (arguments.output != standard_output) return;
  if (arguments.csv) refuse("give either --csv or -o -, not both");
  if (arguments.plan.checkpoint_seconds) refuse("--checkpoint needs a file, not -o -");
}

void print_summary(const RunSummary& summary, bool json, bool output_is_taken) {
  const auto& [generation, population, box, rule, kernel, threads, seconds, more] = summary;
  Json object;
  std::string table;
  const auto add = [&](std::string key, const Json& value, const auto& text) {
    object[key] = value;
    std::ranges::replace(key, '_', ' ');
    table += fmt::format("{:<14}{}\n", key, text);
  };
  const auto add_more = [&] {
    for (const auto& [name, value] : summary.more) {
      add(name, value ? Json(*value) : Json(), value ? std::to_string(*value) : "unknown");
    }
  };
  if (!json) add_more();
  add("generation", generation, generation);
  add("population", population, population);
  add("bounding_box", box ? Json::array({box->left, box->top, box->right, box->bottom}) : Json(),
      box ? to_string(box->size()) + " at " + to_string(box->corner()) : "none");
  add("rule", to_string(rule), to_string(rule));
  add("kernel", kernel, kernel);
  add("threads", threads, threads);
  add("seconds", seconds, fmt::format("{:.6f}", seconds));
  if (json) add_more();
  print_beside(json ? object.dump() + "\n" : table, output_is_taken);
}

}  // namespace lanelife::cli
