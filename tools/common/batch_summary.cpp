#include "tools/common/batch_summary.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tools/common/console.hpp"
#include "tools/common/quoting.hpp"

namespace lanelife::cli {
namespace {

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

ExitStatus finish_batch(jobs::BatchWriter& writer, const BatchArguments& arguments,
                        const BatchRunner& runner) {
  const BatchTotals& totals = writer.totals();
  std::optional<std::string> replay;
  if (totals.longest_lived && !replaces_input(arguments)) {
    replay = replay_command(*totals.longest_lived, arguments, runner.job());
  }
  writer.commit();
  print(arguments.json ? json_of(totals, runner, replay) : table_of(totals, runner, replay));

  if (!arguments.settle || totals.settled == totals.results) return ExitStatus::done;
  report(fmt::format("{} of {} boards did not repeat within {} generations; raise --max-steps",
                     totals.results - totals.settled, totals.results, runner.job().steps));
  return ExitStatus::undecided;
}

}  // namespace lanelife::cli
