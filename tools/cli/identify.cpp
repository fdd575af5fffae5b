#include <chrono>
#include <memory>

#include <fmt/format.h>

#include "analysis/objects/identify.hpp"
#include "tools/cli/commands.hpp"
#include "tools/common/console.hpp"
#include "tools/common/identify_options.hpp"
#include "tools/common/input_arguments.hpp"

namespace lanelife::cli {
namespace {

struct IdentifyArguments {
  InputArguments input;
  IdentifyOptions limits;
  bool json = false;
};

std::string identification_json(const Identification& found, const Universe& universe,
                                double seconds) {
  using Object = nlohmann::ordered_json;
  Object json = {{"lifespan", nullptr},
                 {"objects", nullptr},
                 {"apgcode", nullptr},
                 {"period", nullptr},
                 {"displacement", nullptr},
                 {"generation", found.generation},
                 {"population", found.population},
                 {"limit", nullptr},
                 {"growth", growth_json(found.growth)},
                 {"rule", to_string(universe.rule())},
                 {"seconds", seconds}};
  if (found.lifespan) {
    json["lifespan"] = *found.lifespan;
    json["objects"] = Object::object();
    for (const auto& [object, count] : found.objects) json["objects"][object.apgcode] = count;
  } else {
    json["limit"] = found.outcome == Identification::Outcome::step_limit ? "steps" : "growth";
  }
  if (found.whole) {
    json["apgcode"] = found.whole->apgcode;
    json["period"] = found.whole->period;
    json["displacement"] = {found.whole->displacement.x, found.whole->displacement.y};
  }
  return json.dump() + "\n";
}

std::string identification_table(const Identification& found, const Rule& rule) {
  std::string text;
  const auto line = [&](std::string_view name, const auto& value) {
    text += fmt::format("{:<14}{}\n", name, value);
  };
  line("lifespan", found.lifespan ? std::to_string(*found.lifespan) : "unknown");
  if (!found.lifespan) line("generation", found.generation);
  line("population", found.population);
  if (found.growth) line("seen", describe_growth(*found.growth));
  if (found.whole) {
    line("apgcode", found.whole->apgcode);
    line("period", found.whole->period);
    if (found.whole->displacement != Point{}) {
      line("displacement", to_string(found.whole->displacement));
      line("speed", describe_speed(*found.whole));
    }
  }
  line("rule", to_string(rule));
  if (!found.objects.empty())
    text += fmt::format("\n{:>8}  {:<40}{}\n", "count", "object", "apgcode");
  for (const auto& [object, count] : found.objects)
    text +=
        fmt::format("{:>8}  {:<38}  {}\n", count, describe_object(object, rule), object.apgcode);
  return text;
}

std::string why_undecided(const Identification& found) {
  const std::string seen = found.growth ? "; it showed " + describe_growth(*found.growth) : "";
  if (found.outcome == Identification::Outcome::growth_limit) {
    return fmt::format("undecided, with {} cells at generation {}{}", found.population,
                       found.generation, found.growth ? seen : "; raise --max-growth to go on");
  }
  return fmt::format("undecided at generation {}{}", found.generation,
                     found.growth ? seen : "; raise --max-steps to look further");
}

ExitStatus identify_pattern(const IdentifyArguments& arguments) {
  exit_on_interrupt();
  jobs::Source source = source_of(arguments.input);
  // --size only shapes a random soup, which then runs on the plane like any other pattern.
  io::Pattern pattern = jobs::read_pattern(source);
  if (arguments.input.density && !(arguments.input.rule && arguments.input.rule->bounds))
    pattern.bounds = {};
  if (!pattern.bounds.whole_plane()) {
    refuse(
        fmt::format("identify works on the unbounded plane, and this world is {}; use "
                    "`lanelife settle`, or --rule {}:T0,0 to lift the bounds",
                    to_string(RuleString{pattern.rule, pattern.bounds}), to_string(pattern.rule)));
  }
  const EngineOptions engine = engine_options(arguments.input);
  const Universe universe(std::move(pattern.cells), {.rule = pattern.rule,
                                                     .kernel = engine.kernel,
                                                     .threads = engine.threads,
                                                     .max_memory = engine.max_memory});
  warn_if_replaced(universe.kernel(), objects::kernel_for(universe.kernel()));

  const auto start = std::chrono::steady_clock::now();
  Identification found = identify(universe, arguments.limits);
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  // As in `settle`, generations go on from the file's count.
  if (found.generation > UINT64_MAX - pattern.generation) refuse("the generation would pass 2^64");
  found.generation += pattern.generation;
  if (found.lifespan) found.lifespan = found.generation;

  print(arguments.json ? identification_json(found, universe, seconds.count())
                       : identification_table(found, universe.rule()));
  if (found.lifespan) return ExitStatus::done;
  report(why_undecided(found));
  return ExitStatus::undecided;
}

}  // namespace

Command identify_command() {
  const auto arguments = std::make_shared<IdentifyArguments>();
  std::vector<Option> own = limit_options(arguments->limits);
  own.push_back(flag("--json", "Print one JSON object", arguments->json));
  std::vector<Option> options = with_input_options(arguments->input, std::move(own));
  std::erase_if(options, [](const Option& option) { return option.names == "--no-skip"; });
  option_named(options, "--size").help = "The size of a random soup";
  option_named(options, "--rule").help = "Such as B36/S23, HighLife or B2-a/S12";
  return {
      .name = "identify",
      .summary = "Say how long a pattern lives on the plane, what it leaves, and how it moves",
      .examples = {"lanelife identify patterns/r-pentomino.rle",
                   "lanelife identify patterns/glider.rle --json",
                   "lanelife identify --root lanelife --index 2"},
      .options = std::move(options),
      .run = [arguments] { return identify_pattern(*arguments); },
  };
}

}  // namespace lanelife::cli
