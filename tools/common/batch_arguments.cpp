#include "tools/common/batch_arguments.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <lanelife/cycle.hpp>

#include "jobs/rules_file.hpp"
#include "jobs/stated_size.hpp"
#include "rule/bounds.hpp"
#include "system/files.hpp"
#include "tools/common/console.hpp"
#include "tools/common/file_clashes.hpp"
#include "tools/common/interrupt.hpp"
#include "tools/common/values.hpp"

namespace lanelife::cli {
namespace {

void accept_output(BatchArguments& arguments, const std::filesystem::path& path) {
  const std::string extension = path.extension().string();
  const bool is_csv = has_extension(path, ".csv");
  if (!is_csv && !has_extension(path, ".npy")) {
    refuse("cannot write " + path.string() + ": the extension must be .csv or .npy");
  }
  std::optional<std::filesystem::path>& slot =
      is_csv ? arguments.outputs.csv : arguments.outputs.npy;
  if (slot) refuse("there can be only one " + extension + " file");
  system::OutputFile::check(path);
  slot = path;
}

Option& named(std::vector<Option>& options, std::string_view names) {
  return *std::ranges::find(options, names, &Option::names);
}

/// Whatever states a size must state the same one.
Size board_size(const BatchArguments& arguments, const std::optional<jobs::ArrayShape>& array) {
  std::optional<jobs::StatedSize> stated;
  const auto state = [&](const jobs::StatedSize& next) {
    if (stated) jobs::require_agreement(next, *stated);
    stated = next;
  };
  if (array) state({array->size, "the array's boards of " + to_string(array->size)});
  if (const auto given = arguments.input.size) state({*given, "--size " + to_string(*given)});
  for (const RuleString& rule : arguments.rules) {
    if (!rule.bounds) continue;
    if (!rule.bounds->finite()) {
      refuse("a batch needs finite bounds, not " + describe_bounds(rule.bounds->size));
    }
    state({rule.bounds->size, "the rule " + to_string(rule)});
  }
  if (!stated) refuse("--soup needs --size WxH, or a --rule such as B3/S23:T64,64");
  return stated->size;
}

std::uint64_t board_count(const BatchArguments& arguments, std::uint64_t first,
                          const std::optional<jobs::ArrayShape>& array) {
  if (!array) {
    const std::uint64_t count = arguments.count.value_or(0);
    if (count > 0 && count - 1 > UINT64_MAX - first) refuse("the last index must be below 2^64");
    return count;
  }
  if (first > array->count || arguments.count.value_or(0) > array->count - first) {
    refuse(fmt::format("--index {}{} goes past the array's {} boards", first,
                       arguments.count ? fmt::format(" with --count {}", *arguments.count) : "",
                       array->count));
  }
  return arguments.count.value_or(array->count - first);
}

}  // namespace

std::vector<Option> batch_options(BatchArguments& arguments) {
  std::vector<Option> options = with_input_options(
      arguments.input,
      {
          {"--count", "N", "How many boards (default for a file: all from --index on)",
           store(arguments.count, parse_count)},
          {"--steps", "N", "Generations to advance each board",
           store(arguments.steps, parse_count)},
          flag("--settle", "Or run each board until a state repeats", arguments.settle),
          {"--max-steps", "N", "Give up on settling a board here (default: 1000000)",
           store(arguments.max_steps, parse_count)},
          repeatable(
              {"-o,--output", "FILE",
               "A .csv with a row for each result, a .npy of the last boards, or one of each",
               [&](const std::string& text) { accept_output(arguments, parse_path(text)); }}),
          flag("--pairs", "Put each start beside its last board in the .npy",
               arguments.outputs.pairs),
          flag("--json", "Print the summary as one JSON object", arguments.json),
      });
  named(options, "INPUT").help = "A .npy file of shape (N, H, W), or - for standard input";
  named(options, "--index").help = "The first soup, or the first board of the file (default: 0)";
  named(options, "--size").help = "The size of each soup";
  named(options, "--rule") = repeatable(
      {"--rule", "RULE",
       "Such as B36/S23 or Life:P25,25; repeat it to run each board under several",
       [&](const std::string& text) { arguments.rules.push_back(RuleString::parse(text)); }});
  options.push_back(
      {"--rules", "FILE", "More rules, one on each line", [&](const std::string& text) {
         const std::vector<RuleString> more =
             jobs::load_rules(arguments.rules_file.emplace(parse_path(text)));
         arguments.rules.insert(arguments.rules.end(), more.begin(), more.end());
       }});
  return options;
}

void check_together(const BatchArguments& arguments) {
  const InputArguments& input = arguments.input;
  if (input.density && input.file) refuse("give either an input file or --soup, not both");
  if (!input.density && !input.file) refuse("an input is required: a .npy file, or --soup");
  if (input.seed && !input.density) refuse("--seed needs --soup");
  if (input.density && !arguments.count) refuse("--soup needs --count N");
  if (arguments.steps && arguments.settle) refuse("give either --steps or --settle, not both");
  if (!arguments.steps && !arguments.settle) refuse("--steps N or --settle is required");
  if (arguments.max_steps && !arguments.settle) refuse("--max-steps needs --settle");
  if (arguments.outputs.pairs && !arguments.outputs.npy)
    refuse("--pairs needs -o with a .npy file");

  const CommandFile rules{"the rules file", arguments.rules_file};
  refuse_to_overwrite(arguments.outputs.npy, {rules});
  refuse_to_overwrite(
      arguments.outputs.csv,
      {rules, {"the input", input_path(input)}, {"the .npy output", arguments.outputs.npy}});
}

bool replaces_input(const BatchArguments& arguments) {
  return same_file(arguments.outputs.npy, input_path(arguments.input));
}

void warn_of_losses(const BatchArguments& arguments, const jobs::BatchJob& job) {
  if (const std::optional<std::string> loss = jobs::loss_warning(arguments.outputs, job)) {
    warn(*loss + "; add -o FILE.csv to keep each board's");
  }
}

void prepare_for_interrupts(const BatchArguments& arguments) {
  const bool stalls = can_stall(arguments.outputs.csv) || can_stall(arguments.outputs.npy);
  stalls ? exit_on_interrupt() : catch_interrupts();
}

std::unique_ptr<jobs::BatchRunner> open_batch(const BatchArguments& arguments) {
  auto source = std::make_unique<jobs::BatchSource>(jobs::Source{
      arguments.input.file, soup_options(arguments.input), read_options(arguments.input)});
  const std::optional<jobs::ArrayShape> array = source->array();
  const std::uint64_t first = arguments.input.index.value_or(0);
  jobs::BatchJob job{
      .size = board_size(arguments, array),
      .first = first,
      .count = board_count(arguments, first, array),
      .rules = {},
      .settle = arguments.settle,
      .steps = arguments.steps.value_or(arguments.max_steps.value_or(default_max_steps)),
      .keeps_ends = arguments.outputs.npy.has_value()};
  for (const RuleString& rule : arguments.rules) job.rules.emplace_back(rule);
  if (job.rules.empty()) job.rules.emplace_back(RuleString{});
  if (job.count > UINT64_MAX / job.rules.size()) refuse("there would be 2^64 results or more");
  if (array && replaces_input(arguments) && job.count != array->count) {
    refuse("the output would replace the input with only some of its boards");
  }
  return std::make_unique<jobs::BatchRunner>(std::move(source), std::move(job),
                                             engine_options(arguments.input));
}

}  // namespace lanelife::cli
