// lanelife-bench. workloads/ says what is timed, measure/ checks and times it, and report/ turns
// the results into tables and a chart. runner.cpp joins the three under Google Benchmark.
#include <array>
#include <filesystem>
#include <optional>

#include <lanelife/engine.hpp>

#include "bench/report/report.hpp"
#include "bench/runner.hpp"
#include "tools/common/console.hpp"
#include "tools/common/process.hpp"
#include "tools/common/program.hpp"
#include "tools/common/values.hpp"

namespace lanelife::bench {
namespace {

using cli::ExitStatus;

struct Arguments {
  std::optional<std::filesystem::path> plugin;
  std::optional<std::filesystem::path> report;
  std::optional<std::filesystem::path> chart;
  bool full = false;
  bool print_tables = true;
};

ExitStatus report_saved_results(const Arguments& arguments) {
  if (arguments.plugin || arguments.full) {
    cli::refuse("--report times nothing, so it goes only with --chart");
  }
  const Results results = load_results(*arguments.report);
  if (const auto& svg = arguments.chart) {
    if (!svg->string().ends_with(".svg")) {
      cli::refuse("the chart's name must end in .svg, unlike '" + svg->string() + "'");
    }
    process::write_file(*svg, chart(results));
  }
  cli::print(describe(results.machine));
  Tables tables;
  for (const Result& row : results.rows) cli::print(tables.add(row));
  return ExitStatus::done;
}

ExitStatus run_command(const Arguments& arguments) {
  if (arguments.report) return report_saved_results(arguments);
  if (arguments.chart) cli::refuse("--chart needs --report");
  std::optional<verify::Plugin> plugin;
  if (arguments.plugin) plugin = verify::Plugin::load(*arguments.plugin);
  const int cores = Engine({.kernel = "portable", .threads = 0}).threads();
  return run_benchmarks(
      {.plugin = plugin ? &*plugin : nullptr, .full = arguments.full, .cores = cores},
      arguments.print_tables);
}

cli::Command bench_command(Arguments& arguments) {
  using cli::store;
  return {
      .name = "lanelife-bench",
      .summary =
          "Measures this CPU, and how near each kernel comes to its gate limit.\n"
          "With no arguments it takes a few minutes. It also takes Google Benchmark's flags.",
      .examples = {"lanelife-bench --benchmark_filter=avx2/1024x",
                   "lanelife-bench --benchmark_out=results.json",
                   "lanelife-bench --report results.json --chart results.svg"},
      .options = {{"--plugin", "LIB",
                   "Time a plugin and the default kernel, in place of the whole suite",
                   store(arguments.plugin, cli::parse_path)},
                  cli::flag("--full", "Time every kernel on every board, as the default kernel is",
                            arguments.full),
                  {"--report", "JSON", "Time nothing: print saved results as Markdown tables",
                   store(arguments.report, cli::parse_path)},
                  {"--chart", "SVG", "With --report, also draw rate against board size",
                   store(arguments.chart, cli::parse_path)}},
      .run = [&arguments] { return run_command(arguments); },
  };
}

/// Our own help, and then the list of Google Benchmark's flags.
void print_help() {
  Arguments unused;
  constexpr std::array help{"lanelife-bench", "--help"};
  cli::execute(bench_command(unused), help.size(), help.data());
  print_benchmark_flags();
}

}  // namespace
}  // namespace lanelife::bench

int main(int argc, char** argv) {
  namespace bench = lanelife::bench;
  const bench::BenchmarkFlags flags = bench::take_benchmark_flags(argc, argv, bench::print_help);
  bench::Arguments arguments;
  arguments.print_tables = !flags.names_format;
  return lanelife::cli::execute(bench::bench_command(arguments),
                                static_cast<int>(flags.rest.size()), flags.rest.data());
}
