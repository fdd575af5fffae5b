#include "tools/common/run_arguments.hpp"

#include <utility>

#include "tools/common/values.hpp"

namespace lanelife::cli {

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

}  // namespace lanelife::cli
