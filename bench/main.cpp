#include <algorithm>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include <benchmark/benchmark.h>

#include <lanelife/error.hpp>
#include <lanelife/version.hpp>

#include "bench/chart.hpp"
#include "bench/runner.hpp"
#include "bench/table.hpp"
#include "system/machine.hpp"
#include "tools/common/console.hpp"
#include "tools/common/process.hpp"

namespace lanelife::bench {
namespace {

void print_help() {
  cli::print(R"(Measures this CPU, and how near each kernel comes to its gate limit.
With no arguments it takes one or two minutes.

  --plugin LIB       Time a plugin and the default kernel, in place of the whole suite
  --full             Time every kernel on every board, as the default kernel is
  --report JSON      Time nothing: print saved results as Markdown tables
  --chart SVG        With --report, also draw rate against board size
  --version          Print the version and exit

Examples:
  lanelife-bench --benchmark_filter=avx2/1024x
  lanelife-bench --benchmark_out=results.json
  lanelife-bench --report results.json --chart results.svg

It also takes Google Benchmark's flags:
)");
  benchmark::PrintDefaultHelp();
}

struct Options {
  std::optional<std::string> plugin;
  std::optional<std::string> report;
  std::optional<std::string> chart;
  bool full = false;
  bool version = false;
};

[[noreturn]] void refuse(const std::string& cause) {
  throw Error(ErrorCode::invalid_argument, cause + "; see lanelife-bench --help");
}

/// Reads what Google Benchmark has left.
Options parse(std::span<char*> words) {
  Options options;
  const std::map<std::string, std::optional<std::string>*> paths{
      {"--plugin", &options.plugin}, {"--report", &options.report}, {"--chart", &options.chart}};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i];
    if (word == "--full" || word == "--version") {
      (word == "--full" ? options.full : options.version) = true;
      continue;
    }
    const std::string flag = word.substr(0, word.find('='));
    if (!paths.contains(flag)) refuse("unknown argument '" + word + "'");
    std::optional<std::string>& path = *paths.at(flag);
    if (path) refuse(flag + " is given twice");
    path = flag != word ? word.substr(flag.size() + 1) : ++i < words.size() ? words[i] : "";
    if (path->empty()) refuse(flag + " needs a file");
  }
  if (options.chart && !options.report) refuse("--chart needs --report");
  if (options.report && (options.plugin || options.full)) {
    refuse("--report times nothing, so it goes only with --chart");
  }
  return options;
}

/// Google Benchmark does not tell which format it was asked for.
bool wants_tables(std::span<char*> words) {
  return std::getenv("BENCHMARK_FORMAT") == nullptr &&
         std::ranges::none_of(
             words, [](std::string_view word) { return word.starts_with("--benchmark_format"); });
}

void report(const std::string& json, const std::optional<std::string>& svg) {
  const Results results = load_results(json);
  if (svg) {
    if (!svg->ends_with(".svg")) refuse("the chart's name must end in .svg, unlike '" + *svg + "'");
    process::write_file(*svg, chart(results));
  }
  cli::print(describe(results.machine));
  Tables tables;
  for (const Result& row : results.rows) cli::print(tables.add(row));
}

int run(int argc, char** argv) {
  const bool print_tables = wants_tables({argv + 1, argv + argc});
  // Google Benchmark's half a second is too long for so many workloads. A later flag overrides it.
  std::string min_time = "--benchmark_min_time=0.2" LANELIFE_SECONDS_SUFFIX;
  std::vector<char*> words(argv, argv + argc);
  if (std::getenv("BENCHMARK_MIN_TIME") == nullptr)
    words.insert(words.begin() + 1, min_time.data());
  int count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data(), print_help);
  const Options options = parse(std::span(words).subspan(1, count - 1));
  if (options.version) {
    cli::print("lanelife-bench " + std::string(version()) + "\n");
    return 0;
  }
  if (options.report) {
    report(*options.report, options.chart);
    return 0;
  }
  std::optional<verify::Plugin> plugin;
  if (options.plugin) {
    plugin = verify::Plugin::load(*options.plugin);
    benchmark::AddCustomContext("plugin", plugin->name());
  }
  return run_benchmarks(suite({.plugin = plugin ? &*plugin : nullptr,
                               .full = options.full,
                               .cores = system::usable_cores()}),
                        !plugin, print_tables);
}

}  // namespace
}  // namespace lanelife::bench

int main(int argc, char** argv) {
  try {
    return lanelife::bench::run(argc, argv);
  } catch (const std::exception& error) {
    lanelife::cli::report(error.what());
    return 2;
  }
}
