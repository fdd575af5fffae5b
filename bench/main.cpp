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

#include <lanelife/version.hpp>

#include "bench/measure/measurement.hpp"
#include "bench/report/report.hpp"
#include "bench/workloads/suite.hpp"
#include "runtime/memory.hpp"
#include "system/machine.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"
#include "tools/common/host.hpp"
#include "tools/common/process.hpp"

namespace lanelife::bench {
namespace {

using cli::ExitStatus;

Figures measure_logic(const std::string& kernel, const Repeat& repeat) {
  LogicMeter meter(kernel);
  repeat([&] { return meter.sample(); });
  return meter.with_limit({});
}

Figures measure_bandwidth(const Repeat& repeat) {
  std::int64_t bytes = std::int64_t{256} << 20;
  for (const auto& cache : benchmark::CPUInfo::Get().caches) {
    bytes = std::max(bytes, std::int64_t{4} * cache.size);
  }
  if (static_cast<std::uint64_t>(bytes) > available_memory() / 2) {
    throw Skipped("too little memory is free to outgrow the caches");
  }
  Board memory({bytes * 4, 2});
  std::memset(memory.data(), 1, bytes);
  Figures figures;
  repeat([&] {
    const double seconds = seconds_of([&] {
      std::memcpy(memory.row(0), memory.row(1), bytes / 2);
      benchmark::ClobberMemory();
    });
    keep_highest(figures, "bandwidth", static_cast<double>(bytes) / seconds);
    return seconds;
  });
  return figures;
}

/// Registers benchmarks, and turns what they throw into skips and failures.
class Runner {
 public:
  void add(const Benchmark& item) {
#ifndef __clang_analyzer__  // It does not see that the library's registry owns the benchmark.
    auto* registered = benchmark::RegisterBenchmark(
        item.name.c_str(), [this, item](benchmark::State& state) { run(item, state); });
    registered->UseManualTime();
    if (item.once) registered->Iterations(1);
#endif
  }

  // Google Benchmark calls this with ever more iterations until they fill its time, and then with
  // the same number for each repetition. A repetition's figures come from its own runs alone.
  Figures measure(const Workload& work, const Repeat& repeat) {
    if (!measurement_ || current_ != &work) {
      measurement_.reset();
      measurement_.emplace(work, available_memory());
      current_ = &work;
    } else if (!iterations_grew_) {
      measurement_->forget_runs();
    }
    repeat([&] { return measurement_->run(); });
    while (!measurement_->has_enough_runs()) measurement_->run();
    return measurement_->figures();
  }

  [[nodiscard]] bool failed() const { return failed_; }

 private:
  void run(const Benchmark& item, benchmark::State& state) {
    state.SetLabel(std::string(item.section));
    iterations_grew_ = state.max_iterations > std::exchange(iterations_, state.max_iterations);
    try {
      const Figures figures = item.measure([&](const auto& timed) {
        while (state.KeepRunning()) state.SetIterationTime(timed());
      });
      state.counters.insert(figures.begin(), figures.end());
    } catch (const std::exception& error) {
      const bool skipped =
          dynamic_cast<const Skipped*>(&error) != nullptr || runtime::is_out_of_memory(error);
      failed_ = failed_ || !skipped;
      const std::string verdict = skipped ? "skipped: " : "FAILED: ";
      state.SkipWithError((verdict + runtime::cause_of(error)).c_str());
    }
  }

  std::optional<Measurement> measurement_;  // Only one at a time, since boards can be large.
  const Workload* current_ = nullptr;
  benchmark::IterationCount iterations_ = 0;
  bool iterations_grew_ = false;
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
    Results results{cli::cpu_name()};
    for (const auto& cache : context.cpu_info.caches) {
      results.caches.push_back({cache.level, cache.type, static_cast<std::uint64_t>(cache.size)});
    }
    cli::print(describe_machine(results));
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

struct Arguments {
  std::optional<std::filesystem::path> plugin;
  std::optional<std::filesystem::path> report;
  std::optional<std::filesystem::path> chart;
  bool full = false;
  bool print_tables = true;
};

/// Measures the machine and the workloads, as far as Google Benchmark's flags select them.
ExitStatus run_benchmarks(const Arguments& arguments) {
  if (arguments.chart) cli::refuse("--chart needs --report");
  std::optional<verify::Plugin> plugin;
  if (arguments.plugin) plugin = verify::Plugin::load(*arguments.plugin);
  if (plugin) benchmark::AddCustomContext("plugin", plugin->name());
  benchmark::AddCustomContext("cpu", cli::cpu_name());
  benchmark::AddCustomContext("lanelife_version", std::string(version()));

  const SuiteOptions options{.plugin = plugin ? &*plugin : nullptr,
                             .full = arguments.full,
                             .cores = system::usable_cores()};
  const std::vector<Workload> workloads = suite(options);
  Runner runner;
  for (const std::string& kernel : fast_kernels()) {
    runner.add({"machine/" + kernel, section::machine, std::bind_front(measure_logic, kernel)});
  }
  runner.add({"machine/memory", section::machine, measure_bandwidth});
  for (const Workload& work : workloads) {
    runner.add(
        {work.name(), work.section, [&](auto& repeat) { return runner.measure(work, repeat); }});
  }
  if (!plugin) {
    for (const Benchmark& item : calls_suite(options)) runner.add(item);
    for (const Benchmark& item : paired_suite()) runner.add(item);
  }

  TableReporter tables;
  const std::size_t matched =
      benchmark::RunSpecifiedBenchmarks(arguments.print_tables ? &tables : nullptr);
  benchmark::Shutdown();
  if (matched == 0) return ExitStatus::bad_input;  // Google Benchmark has said so.
  if (runner.failed()) cli::report("some workloads failed, and have no figures");
  return runner.failed() ? ExitStatus::check_failed : ExitStatus::done;
}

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
  cli::print(describe_machine(results));
  Tables tables;
  for (const Result& row : results.rows) cli::print(tables.add(row));
  return ExitStatus::done;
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
      .run =
          [&arguments] {
            return (arguments.report ? report_saved_results : run_benchmarks)(arguments);
          },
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
  lanelife::cli::start_program(argc, argv);
  bench::Arguments arguments;
  // Google Benchmark does not tell whether it was asked for a format, in place of our tables.
  arguments.print_tables = std::getenv("BENCHMARK_FORMAT") == nullptr &&
                           std::none_of(argv + 1, argv + argc, [](std::string_view word) {
                             return word.starts_with("--benchmark_format");
                           });
  // Its half a second is too long for so many workloads. A later flag overrides this one.
  std::string min_time = "--benchmark_min_time=0.2" LANELIFE_SECONDS_SUFFIX;
  std::vector<char*> words(argv, argv + argc);
  if (std::getenv("BENCHMARK_MIN_TIME") == nullptr)
    words.insert(words.begin() + 1, min_time.data());
  // It takes its own flags out of the list. On --help it calls print_help(), and exits.
  int count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data(), bench::print_help);
  return lanelife::cli::execute(bench::bench_command(arguments), count, words.data());
}
