#include <chrono>
#include <memory>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "values.hpp"
#include "world.hpp"

namespace lanelife::cli {
namespace {

using Seconds = std::chrono::duration<double>;

struct RunArguments {
  WorldArguments world;
  std::uint64_t steps = 0;
  std::optional<std::filesystem::path> output;
  bool json = false;
};

std::string rule_string(const Universe& universe) {
  return to_string(RuleString{universe.rule(), universe.bounds()});
}

std::string json_summary(const Universe& universe, Seconds stepping) {
  using Json = nlohmann::ordered_json;
  const std::optional<Box> box = universe.bounding_box();
  const Json summary = {
      {"generation", universe.generation()},
      {"population", universe.population()},
      {"bounding_box", box ? Json::array({box->left, box->top, box->right, box->bottom}) : Json()},
      {"rule", rule_string(universe)},
      {"kernel", universe.kernel()},
      {"threads", universe.threads()},
      {"seconds", stepping.count()},
  };
  return summary.dump() + "\n";
}

std::string text_summary(const Universe& universe, Seconds stepping) {
  const std::optional<Box> box = universe.bounding_box();
  return fmt::format(
      "generation    {}\n"
      "population    {}\n"
      "bounding box  {}\n"
      "rule          {}\n"
      "kernel        {}\n"
      "threads       {}\n"
      "seconds       {:.6f}\n",
      universe.generation(), universe.population(),
      box ? to_string(box->size()) + " at " + to_string(box->corner()) : "none",
      rule_string(universe), universe.kernel(), universe.threads(), stepping.count());
}

ExitStatus run(const RunArguments& arguments) {
  World world(arguments.world);

  const auto start = std::chrono::steady_clock::now();
  world.universe().step(arguments.steps);
  const Seconds stepping = std::chrono::steady_clock::now() - start;

  const auto summarise = arguments.json ? json_summary : text_summary;
  const std::string summary = summarise(world.universe(), stepping);
  // The file comes first: whoever reads the summary may open it at once.
  if (arguments.output) std::move(world).save(*arguments.output);
  print(summary);
  return ExitStatus::done;
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  return {
      .name = "run",
      .summary = "Advance a pattern or a soup by some generations",
      .examples =
          {"lanelife run patterns/acorn.rle --steps 5206",
           "lanelife run --soup 0.5 --size 1024x1024 --seed 1 --steps 100 --json",
           "lanelife run patterns/gosper-gun.rle --rule B3/S23:P100,80 --steps 300 -o gun.pbm",
           "echo 'b2o$2o$bo!' | lanelife run - --steps 1103"},
      .options = with_world_options(
          arguments->world,
          {required({"--steps", "N", "Generations to advance, counted from the file's",
                     store(arguments->steps, parse_count)}),
           output_option(arguments->output),
           flag("--json", "Print the summary as one JSON object", arguments->json)}),
      .run = [arguments] { return run(*arguments); },
  };
}

}  // namespace lanelife::cli
