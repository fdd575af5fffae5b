#include "tools/common/batch_command.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <lanelife/cycle.hpp>

#include "io/stream/text.hpp"
#include "jobs/rules_file.hpp"
#include "rule/bounds.hpp"
#include "system/files.hpp"
#include "tools/common/console.hpp"
#include "tools/common/quoting.hpp"

namespace lanelife::cli {
namespace {

bool is_output_taken(const BatchArguments& arguments) {
  return arguments.outputs.csv == standard_output || arguments.outputs.npy == standard_output;
}

std::string parse_batch_format(const std::string& text) {
  if (text != "csv" && text != "npy") refuse_value(text, "csv or npy");
  return text;
}

void accept_output(BatchArguments& arguments, const std::filesystem::path& path) {
  const bool is_piped = path == standard_output;
  if (is_piped && is_output_taken(arguments)) refuse("there can be only one -");
  const std::string extension =
      is_piped ? "." + arguments.output_format.value_or("csv") : path.extension().string();
  const bool is_csv = io::equal_in_any_case(extension, ".csv");
  if (!is_csv && !io::equal_in_any_case(extension, ".npy")) {
    refuse("cannot write " + path.string() + ": the extension must be .csv or .npy");
  }
  if (is_piped && !is_csv && output_is_screen()) refuse("npy is not text, so redirect it");
  std::optional<std::filesystem::path>& slot =
      is_csv ? arguments.outputs.csv : arguments.outputs.npy;
  if (slot) refuse("there can be only one " + extension + " file");
  system::OutputFile::check(path);
  slot = path;
}

bool replaces_input(const BatchArguments& arguments) {
  return same_file(arguments.outputs.npy, input_path(arguments.input));
}

/// Whatever states a size must state the same one.
Size board_size(const BatchArguments& arguments, const std::optional<jobs::ArrayShape>& array) {
  std::optional<StatedSize> stated;
  const auto state = [&](const StatedSize& next) {
    if (stated) require_agreement(next, *stated);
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

using jobs::BatchJob;
using jobs::BatchRunner;
using jobs::BatchTotals;
using Json = nlohmann::ordered_json;

/// How many results have a value from `least` to `most`.
struct Bin {
  std::uint64_t least = 0;
  std::uint64_t most = 0;
  std::uint64_t count = 0;
};

/// From the first bin that has a result to the last.
std::vector<Bin> lifespan_bins(const BatchTotals& totals) {
  std::vector<Bin> bins;
  std::uint64_t most = 0;
  for (const std::uint64_t count : totals.lifespans) {
    if (count > 0 || !bins.empty()) bins.push_back({most - most / 2, most, count});
    most = 2 * most + 1;
  }
  while (!bins.empty() && bins.back().count == 0) bins.pop_back();
  return bins;
}

std::vector<Bin> commonest_periods(const BatchTotals& totals) {
  constexpr std::size_t listed = 10;
  std::vector<Bin> bins;
  bins.reserve(totals.periods.size());
  for (const auto& [period, count] : totals.periods) bins.push_back({period, period, count});
  std::ranges::sort(bins, [](const Bin& a, const Bin& b) {
    return a.count != b.count ? a.count > b.count : a.least < b.least;
  });
  bins.resize(std::min(bins.size(), listed));
  return bins;
}

std::string replay_command(const BatchTotals::Record& record, const BatchArguments& arguments,
                           const BatchJob& job) {
  const InputArguments& input = arguments.input;
  const std::string start =
      input.file ? fmt::format("batch {} --count 1 --settle",
                               input.file == "-" ? "-" : shell_path(*input.file))
                 : fmt::format("settle --soup {} --size {} --seed {}", input.density.value_or(0),
                               to_string(job.size), input.seed.value_or(0));
  return fmt::format(
      "lanelife {} --index {} --rule {}{}", start, record.index,
      shell_word(job.rules[record.rule].name),
      job.steps > default_max_steps ? fmt::format(" --max-steps {}", job.steps) : "");
}

double mean_population(const BatchTotals& totals) {
  return static_cast<double>(totals.population) /
         static_cast<double>(std::max<std::uint64_t>(totals.results, 1));
}

std::string json_of(const BatchTotals& totals, const BatchRunner& runner,
                    const std::optional<std::string>& replay) {
  const BatchJob& job = runner.job();
  Json json = {
      {"boards", job.count},
      {"size", {job.size.width, job.size.height}},
      {"rules", Json::array()},
      {"mean_population", totals.results > 0 ? Json(mean_population(totals)) : Json()},
      {"kernel", runner.kernel()},
      {"threads", runner.threads()},
      {"seconds", runner.seconds()},
  };
  for (const jobs::BatchRule& rule : job.rules) json["rules"].push_back(rule.name);
  if (job.settle) {
    json["settled"] = totals.settled;
    json["unsettled"] = totals.results - totals.settled;
    json["lifespans"] = Json::array();
    for (const Bin& bin : lifespan_bins(totals)) {
      json["lifespans"].push_back({{"from", bin.least}, {"to", bin.most}, {"count", bin.count}});
    }
    json["periods"] = Json::array();
    for (const Bin& bin : commonest_periods(totals)) {
      json["periods"].push_back({{"period", bin.least}, {"count", bin.count}});
    }
    json["longest_lived"] = nullptr;
  }
  if (const auto& record = totals.longest_lived) {
    json["longest_lived"] = {{"index", record->index},
                             {"rule", job.rules[record->rule].name},
                             {"transient", record->cycle.transient},
                             {"period", record->cycle.period},
                             {"replay", replay ? Json(*replay) : Json()}};
  }
  return json.dump() + "\n";
}

std::string histogram(std::string_view title, const std::vector<Bin>& bins, std::uint64_t total) {
  constexpr double columns = 40;
  const auto tallest = static_cast<double>(std::ranges::max(bins, {}, &Bin::count).count);
  std::string text = fmt::format("\n{:<16}{:>12}\n", title, "count");
  for (const Bin& bin : bins) {
    const auto count = static_cast<double>(bin.count);
    const auto bar = static_cast<std::size_t>(columns * count / tallest);
    text += fmt::format("{:<16}{:>12}{:>7.1f}%{}\n",
                        bin.least == bin.most ? std::to_string(bin.least)
                                              : fmt::format("{}-{}", bin.least, bin.most),
                        bin.count, 100 * count / static_cast<double>(total),
                        bar > 0 ? "  " + std::string(bar, '#') : "");
  }
  return text;
}

std::string table_of(const BatchTotals& totals, const BatchRunner& runner,
                     const std::optional<std::string>& replay) {
  const BatchJob& job = runner.job();
  std::string text;
  const auto line = [&](std::string_view name, const auto& value) {
    text += fmt::format("{:<17}{}\n", name, value);
  };
  line("boards", fmt::format("{} of {}", job.count, to_string(job.size)));
  if (job.rules.size() == 1) {
    line("rule", job.rules.front().name);
  } else {
    line("rules", job.rules.size());
  }
  if (job.settle) line("settled", fmt::format("{} of {}", totals.settled, totals.results));
  if (totals.results > 0) line("mean population", fmt::format("{:.2f}", mean_population(totals)));
  line("kernel", runner.kernel());
  line("threads", runner.threads());
  line("seconds", fmt::format("{:.6f}", runner.seconds()));
  if (const auto& record = totals.longest_lived) {
    text += histogram("lifespan", lifespan_bins(totals), totals.results);
    text += histogram("period", commonest_periods(totals), totals.results) + "\n";
    line("longest lived", fmt::format("board {}, with transient {} and period {}", record->index,
                                      record->cycle.transient, record->cycle.period));
    line("replay", replay.value_or("none, since the output has replaced the input"));
  }
  return text;
}

}  // namespace

std::vector<Option> batch_options(BatchArguments& arguments) {
  std::vector<Option> options = with_array_options(
      arguments.input,
      {
          {"--count", "N", "How many boards (default for a file: all from --index on)",
           store(arguments.count, parse_count)},
          {"--steps", "N", "Generations to advance each board",
           store(arguments.steps, parse_count)},
          flag("--settle", "Or run each board until a state repeats", arguments.settle),
          {"--max-steps", "N", "Give up on settling a board here (default: 1000000)",
           store(arguments.max_steps, parse_count)},
          // Before -o, which is accepted later and so can use it.
          {"--output-format", "NAME", "What -o - writes to standard output: csv (default) or npy",
           store(arguments.output_format, parse_batch_format)},
          repeatable(
              {"-o,--output", "FILE",
               "A .csv with a row for each result, a .npy of the last boards, or one of each",
               [&](const std::string& text) { accept_output(arguments, parse_output(text)); }}),
          flag("--pairs", "Put each start beside its last board in the .npy",
               arguments.outputs.pairs),
          flag("--json", "Print the summary as one JSON object", arguments.json),
      });
  option_named(options, "INPUT").help = "A .npy file of shape (N, H, W), or - for standard input";
  option_named(options, "--index").help =
      "The first soup, or the first board of the file (default: 0)";
  option_named(options, "--size").help = "The size of each soup";
  option_named(options, "--rule") = repeatable(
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
  if (arguments.output_format && !is_output_taken(arguments)) refuse("--output-format needs -o -");

  const CommandFile rules{"the rules file", arguments.rules_file};
  refuse_to_overwrite(arguments.outputs.npy, {rules});
  refuse_to_overwrite(
      arguments.outputs.csv,
      {rules, {"the input", input_path(input)}, {"the .npy output", arguments.outputs.npy}});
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

ExitStatus finish_batch(jobs::BatchWriter& writer, const BatchArguments& arguments,
                        const BatchRunner& runner) {
  const BatchTotals& totals = writer.totals();
  std::optional<std::string> replay;
  if (totals.longest_lived && !replaces_input(arguments)) {
    replay = replay_command(*totals.longest_lived, arguments, runner.job());
  }
  writer.commit();
  print_beside(arguments.json ? json_of(totals, runner, replay) : table_of(totals, runner, replay),
               is_output_taken(arguments));

  if (!arguments.settle || totals.settled == totals.results) return ExitStatus::done;
  report(fmt::format("{} of {} boards did not repeat within {} generations; raise --max-steps",
                     totals.results - totals.settled, totals.results, runner.job().steps));
  return ExitStatus::undecided;
}

}  // namespace lanelife::cli
