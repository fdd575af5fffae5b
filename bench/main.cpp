// lanelife-bench. workloads/ says what is timed, measure/ checks and times it, and report/ turns
// the results into tables and a chart. This file joins the three under Google Benchmark, which
// filters, repeats and saves the measurements.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>

#include <benchmark/benchmark.h>

#include <lanelife/engine.hpp>
#include <lanelife/version.hpp>

#include "bench/measure/batch_measurement.hpp"
#include "bench/measure/machine.hpp"
#include "bench/measure/measurement.hpp"
#include "bench/report/report.hpp"
#include "bench/workloads/suite.hpp"
#include "runtime/memory.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"
#include "tools/common/process.hpp"

namespace lanelife::bench {
namespace {

void measure_logic(benchmark::State& state, const std::string& kernel) {
  LogicMeter meter(kernel);
  while (state.KeepRunning()) state.SetIterationTime(meter.sample());
  state.counters["logic_rate"] = meter.operations_per_second();
  state.counters["gate_limit"] = meter.gate_limit();
}

void measure_bandwidth(benchmark::State& state) {
  std::int64_t bytes = std::int64_t{256} << 20;
  for (const auto& cache : benchmark::CPUInfo::Get().caches) {
    bytes = std::max(bytes, std::int64_t{4} * cache.size);
  }
  if (static_cast<std::uint64_t>(bytes) > available_memory() / 2) {
    throw Skipped("too little memory is free to outgrow the caches");
  }
  Board memory({bytes * 4, 2});
  std::memset(memory.data(), 1, bytes);
  double best = 0;
  while (state.KeepRunning()) {
    const double seconds = seconds_of([&] {
      std::memcpy(memory.row(0), memory.row(1), bytes / 2);
      benchmark::ClobberMemory();
    });
    state.SetIterationTime(seconds);
    best = std::max(best, static_cast<double>(bytes) / seconds);
  }
  state.counters["bandwidth"] = best;
}

void measure_paired(benchmark::State& state, const PairedWorkload& work) {
  while (state.KeepRunning()) {
    const Figures figures = work.run();
    state.SetIterationTime(figures.at("best_seconds"));
    for (const auto& [key, value] : figures) state.counters[key] = value;
  }
}

void measure_batch(benchmark::State& state, const BatchWorkload& work) {
  BatchMeasurement measurement(work);
  while (state.KeepRunning()) state.SetIterationTime(measurement.run());
  for (const auto& [key, value] : measurement.figures()) state.counters[key] = value;
}

/// Registers benchmarks, and turns what they throw into skips and failures.
class Runner {
 public:
  /// `once` is for a measurement that chooses its own number of runs.
  void add(const std::string& name, std::string_view section,
           const std::function<void(benchmark::State&)>& measure, bool once = false) {
    const auto guarded = [this, measure, label = std::string(section)](benchmark::State& state) {
      state.SetLabel(label);
      try {
        measure(state);
      } catch (const std::exception& error) {
        const bool skipped =
            dynamic_cast<const Skipped*>(&error) != nullptr || runtime::is_out_of_memory(error);
        failed_ = failed_ || !skipped;
        const std::string verdict = skipped ? "skipped: " : "FAILED: ";
        state.SkipWithError((verdict + runtime::cause_of(error)).c_str());
      }
    };
#ifndef __clang_analyzer__  // It does not see that the library's registry owns the benchmark.
    auto* registered = benchmark::RegisterBenchmark(name.c_str(), guarded)->UseManualTime();
    if (once) registered->Iterations(1);
#endif
  }

  // Google Benchmark calls this with ever more iterations until they fill its time, and then with
  // the same number for each repetition. A repetition's figures come from its own runs alone.
  void measure(benchmark::State& state, const Workload& work) {
    if (!measurement_ || current_ != &work) {
      measurement_.reset();
      measurement_ = std::make_unique<Measurement>(work, answers_, available_memory());
      current_ = &work;
    } else if (state.max_iterations <= iterations_) {
      measurement_->forget_runs();
    }
    iterations_ = state.max_iterations;

    while (state.KeepRunning()) state.SetIterationTime(measurement_->run());
    while (!measurement_->has_enough_runs()) measurement_->run();
    for (const auto& [key, value] : measurement_->figures()) state.counters[key] = value;
  }

  [[nodiscard]] bool failed() const { return failed_; }

 private:
  KnownAnswers answers_;
  std::unique_ptr<Measurement> measurement_;  // Only one at a time, since boards can be large.
  const Workload* current_ = nullptr;
  benchmark::IterationCount iterations_ = 0;
  bool failed_ = false;
};

std::string error_of(const auto& run) {
  if constexpr (requires { run.skip_message; }) {
    return run.skip_message;  // Google Benchmark 1.8 and later.
  } else {
    return run.error_message;
  }
}

class TableReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    Machine machine{.cpu = cpu_name(), .caches = {}};
    for (const auto& cache : context.cpu_info.caches) {
      machine.caches.push_back({cache.level, cache.type, static_cast<std::uint64_t>(cache.size)});
    }
    cli::print(describe(machine));
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      cli::print(tables_.add({.name = run.run_name.str(),
                              .section = run.report_label,
                              .figures = {run.counters.begin(), run.counters.end()},
                              .error = error_of(run),
                              .aggregate = run.aggregate_name}));
    }
  }

 private:
  Tables tables_;
};

/// Google Benchmark's share of the command line.
struct BenchmarkFlags {
  std::vector<char*> rest;  ///< The program's name, and the arguments that it does not know.
  bool names_format;        ///< The user chose an output format, in place of our tables.
};

/// Lets Google Benchmark take its flags. On --help it calls `print_help`, and exits.
BenchmarkFlags take_benchmark_flags(int argc, char** argv, void (*print_help)()) {
  std::vector<char*> arguments(argv, argv + argc);
  // Google Benchmark does not tell which format it was asked for.
  const bool names_format = std::getenv("BENCHMARK_FORMAT") != nullptr ||
                            std::any_of(argv + 1, argv + argc, [](std::string_view argument) {
                              return argument.starts_with("--benchmark_format");
                            });
  // Its half a second is too long for so many workloads. A later flag overrides this one.
  static std::string min_time = "--benchmark_min_time=0.2" LANELIFE_SECONDS_SUFFIX;
  if (std::getenv("BENCHMARK_MIN_TIME") == nullptr) {
    arguments.insert(arguments.begin() + 1, min_time.data());
  }
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data(), print_help);
  arguments.resize(count);
  return {arguments, names_format};
}

/// Measures the machine and the workloads, as far as those flags select them.
cli::ExitStatus run_benchmarks(const SuiteOptions& options, bool print_tables) {
  if (options.plugin != nullptr) benchmark::AddCustomContext("plugin", options.plugin->name());
  benchmark::AddCustomContext("cpu", cpu_name());
  benchmark::AddCustomContext("lanelife_version", std::string(version()));

  const std::vector<Workload> workloads = suite(options);
  Runner runner;
  for (const std::string& kernel : fast_kernels()) {
    runner.add("machine/" + kernel, section::machine,
               [kernel](benchmark::State& state) { measure_logic(state, kernel); });
  }
  runner.add("machine/memory", section::machine, measure_bandwidth);
  for (const Workload& work : workloads) {
    runner.add(work.name(), work.section,
               [&](benchmark::State& state) { runner.measure(state, work); });
  }
  if (options.plugin == nullptr) {
    for (const PairedWorkload& work : paired_suite()) {
      runner.add(
          work.name, work.section, [work](benchmark::State& state) { measure_paired(state, work); },
          true);
    }
    for (const BatchWorkload& work : batch_suite()) {
      runner.add(work.name(), section::batches,
                 [work](benchmark::State& state) { measure_batch(state, work); });
    }
  }

  TableReporter tables;
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks(print_tables ? &tables : nullptr);
  benchmark::Shutdown();
  if (matched == 0) return cli::ExitStatus::bad_input;  // Google Benchmark has said so.
  if (runner.failed()) cli::report("some workloads failed, and have no figures");
  return runner.failed() ? cli::ExitStatus::check_failed : cli::ExitStatus::done;
}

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
  benchmark::PrintDefaultHelp();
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
