// lanelife-bench. workloads/ says what is timed, measure/ checks and times it, and report/ turns
// the results into tables and a chart. This file joins the three under Google Benchmark, which
// filters, repeats and saves the measurements.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>

#include <benchmark/benchmark.h>

#include <lanelife/version.hpp>

#include "bench/measure/measurement.hpp"
#include "bench/report/report.hpp"
#include "bench/reporters.hpp"
#include "bench/workloads/suite.hpp"
#include "runtime/memory.hpp"
#include "system/files.hpp"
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
      Control control;
      control.sample();
      std::vector<double> times;
      Figures figures = item.measure([&](const auto& timed) {
        while (state.KeepRunning()) {
          state.SetIterationTime(times.emplace_back(timed()));
          control.follow();
        }
      });
      control.sample();
      figures.try_emplace("control_rate", control.rate());
      add_spread(figures, times);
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

struct Arguments {
  std::optional<std::filesystem::path> plugin;
  std::vector<std::filesystem::path> reports;
  std::optional<std::filesystem::path> chart;
  bool full = false;
  bool quick = false;
  // Some of Google Benchmark's flags, which it reads but does not tell.
  std::optional<std::string> format;
  std::optional<std::string> out;
  std::optional<std::string> out_format;
  std::optional<std::string> repetitions;
};

/// The last value given for one of Google Benchmark's flags, or else its environment variable's.
std::optional<std::string> google_flag(std::span<char* const> words, std::string name) {
  const std::string start = "--" + name + "=";
  std::optional<std::string> value;
  std::ranges::transform(name, name.begin(),
                         [](unsigned char letter) { return std::toupper(letter); });
  if (const char* const variable = std::getenv(name.c_str())) value = variable;
  for (const std::string_view word : words) {
    if (word.starts_with(start)) value = word.substr(start.size());
  }
  return value;
}

void add_whole_suite(Runner& runner, const SuiteOptions& options,
                     const std::vector<Workload>& workloads) {
  for (const std::string& kernel : fast_kernels()) {
    runner.add({"machine/" + kernel, section::machine, std::bind_front(measure_logic, kernel)});
  }
  runner.add({"machine/memory", section::machine, measure_bandwidth});
  for (const Workload& work : workloads) {
    runner.add(
        {work.name(), work.section, [&](auto& repeat) { return runner.measure(work, repeat); }});
  }
  if (options.plugin != nullptr) return;
  for (const Benchmark& item : calls_suite(options)) runner.add(item);
  for (const Benchmark& item : paired_suite(options)) runner.add(item);
}

/// Measures the machine and the workloads, as far as Google Benchmark's flags select them.
ExitStatus run_benchmarks(const Arguments& arguments) {
  if (arguments.chart) cli::refuse("--chart needs --report");
  if (arguments.quick && arguments.full) cli::refuse("--quick cannot go with --full");
  if (arguments.repetitions.value_or("").starts_with('-'))
    cli::refuse("--benchmark_repetitions cannot be negative");
  const bool saves = arguments.out && !arguments.out->empty();
  if (saves) system::OutputFile::check(*arguments.out);
  std::optional<verify::Plugin> plugin;
  if (arguments.plugin) plugin = verify::Plugin::load(*arguments.plugin);
  if (plugin) benchmark::AddCustomContext("plugin", plugin->name());
  benchmark::AddCustomContext("cpu", cli::cpu_name());
  benchmark::AddCustomContext("kernel", default_fast_kernel());
  benchmark::AddCustomContext("lanelife_version", std::string(version()));

  const SuiteOptions options{.plugin = plugin ? &*plugin : nullptr,
                             .full = arguments.full,
                             .cores = system::usable_cores()};
  const std::vector<Workload> workloads = suite(options);
  Runner runner;
  for (const Benchmark& item : summary_suite(options)) runner.add(item);
  if (!arguments.quick) add_whole_suite(runner, options, workloads);

  const auto display = make_reporter(arguments.format);
  const auto file = saves ? make_reporter(arguments.out_format.value_or("json")) : nullptr;
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks(display.get(), file.get());
  benchmark::Shutdown();
  if (matched == 0) return ExitStatus::bad_input;  // Google Benchmark has said so.
  if (runner.failed()) cli::report("some workloads failed, and have no figures");
  return runner.failed() ? ExitStatus::check_failed : ExitStatus::done;
}

std::string tables_of(const Results& results) {
  std::string text = describe_machine(results);
  Tables tables;
  for (const Result& row : results.rows) text += tables.add(row);
  return text + tables.finish();
}

ExitStatus report_saved_results(const Arguments& arguments) {
  if (arguments.plugin || arguments.full || arguments.quick) {
    cli::refuse("--report times nothing, so it goes only with --chart");
  }
  std::vector<Results> all(arguments.reports.size());
  std::ranges::transform(arguments.reports, all.begin(), load_results);
  const std::string text = all.size() == 1 ? tables_of(all.front()) : comparison_table(all);
  if (const auto& svg = arguments.chart) {
    if (!svg->string().ends_with(".svg")) {
      cli::refuse("the chart's name must end in .svg, unlike '" + svg->string() + "'");
    }
    process::write_file(*svg, all.size() == 1 ? chart(all.front()) : comparison_chart(all));
  }
  cli::print(text);
  return ExitStatus::done;
}

cli::Command bench_command(Arguments& arguments) {
  using cli::store;
  return {
      .name = "lanelife-bench",
      .summary =
          "Measures this CPU, and how near each kernel comes to its gate limit.\n"
          "With no arguments it takes a minute or two. It also takes Google Benchmark's flags.",
      .examples = {"lanelife-bench --quick", "lanelife-bench --benchmark_filter=avx2/1024x",
                   "lanelife-bench --benchmark_out=results.json",
                   "lanelife-bench --report results.json --chart results.svg",
                   "lanelife-bench --report zen.json xeon.json"},
      .options = {cli::flag("--quick", "Only the summary, in a few seconds", arguments.quick),
                  {"--plugin", "LIB",
                   "Time a plugin and the default kernel, in place of the whole suite",
                   store(arguments.plugin, cli::parse_path)},
                  cli::flag("--full", "Time every kernel on every board, as the default kernel is",
                            arguments.full),
                  cli::repeatable(
                      {"--report", "JSON...",
                       "Time nothing: print saved results in Markdown, several side by side",
                       [&arguments](const std::string& text) {
                         arguments.reports.push_back(cli::parse_path(text));
                       }}),
                  {"--chart", "SVG", "With --report, also draw rate against board size",
                   store(arguments.chart, cli::parse_path)}},
      .run =
          [&arguments] {
            return (arguments.reports.empty() ? run_benchmarks : report_saved_results)(arguments);
          },
  };
}

void print_own_help() {
  Arguments unused;
  constexpr std::array help{"lanelife-bench", "--help"};
  cli::execute(bench_command(unused), help.size(), help.data());
}

/// Takes Google Benchmark's flags out of the list. On --help it lists them and exits with status 0.
/// It answers a bad value in the same way, so that exit is turned into an error.
void take_google_flags(std::vector<char*>& words) {
  static bool may_exit = std::ranges::count(words, std::string_view("--help")) != 0;
  if (may_exit) print_own_help();
  std::atexit([] {
    if (may_exit) return;
    cli::report("one of Google Benchmark's flags has a bad value; see lanelife-bench --help");
    std::_Exit(static_cast<int>(ExitStatus::bad_input));
  });
  int count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data());
  words.resize(count);
  may_exit = true;
}

}  // namespace
}  // namespace lanelife::bench

int main(int argc, char** argv) {
  namespace bench = lanelife::bench;
  lanelife::cli::start_program(argc, argv);
  std::vector<char*> words(argv, argv + argc);
  bench::Arguments arguments;
  arguments.format = bench::google_flag(words, "benchmark_format");
  arguments.out = bench::google_flag(words, "benchmark_out");
  arguments.out_format = bench::google_flag(words, "benchmark_out_format");
  arguments.repetitions = bench::google_flag(words, "benchmark_repetitions");
  // Its half a second is too long for so many workloads. A later flag overrides this one.
  std::string min_time = "--benchmark_min_time=0.05" LANELIFE_SECONDS_SUFFIX;
  if (std::getenv("BENCHMARK_MIN_TIME") == nullptr)
    words.insert(words.begin() + 1, min_time.data());
  bench::take_google_flags(words);
  return lanelife::cli::execute(bench::bench_command(arguments), static_cast<int>(words.size()),
                                words.data());
}
