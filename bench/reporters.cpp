#include "bench/reporters.hpp"

#include <algorithm>
#include <vector>

#include "bench/report/report.hpp"
#include "tools/common/console.hpp"
#include "tools/common/host.hpp"

namespace lanelife::bench {
namespace {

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

  void Finalize() override { cli::print(tables_.finish()); }

 private:
  Tables tables_;
};

/// A run with an error has a time of 0, which Google's compare.py shows as a gain of 100%. This
/// gives it 10^9 seconds.
class JsonReporter : public benchmark::JSONReporter {
 public:
  void ReportRuns(const std::vector<Run>& runs) override {
    std::vector<Run> mended = runs;
    for (Run& run : mended) {
      if (error_of(run).empty()) continue;
      run.real_accumulated_time = run.cpu_accumulated_time =
          1e9 * static_cast<double>(std::max<benchmark::IterationCount>(run.iterations, 1));
    }
    JSONReporter::ReportRuns(mended);
  }
};

// Google Benchmark has deprecated the class, but still offers the format.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
/// The library takes its columns from the first runs that it is given, and aborts at a figure that
/// they lack. So it is given them all at once.
class CsvReporter : public benchmark::CSVReporter {
 public:
  void ReportRuns(const std::vector<Run>& runs) override {
    all_.insert(all_.end(), runs.begin(), runs.end());
  }
  void Finalize() override { CSVReporter::ReportRuns(all_); }

 private:
  std::vector<Run> all_;
};
#pragma GCC diagnostic pop

}  // namespace

std::unique_ptr<benchmark::BenchmarkReporter> make_reporter(
    const std::optional<std::string>& format) {
  if (!format) return std::make_unique<TableReporter>();
  if (*format == "json") return std::make_unique<JsonReporter>();
  if (*format == "csv") return std::make_unique<CsvReporter>();
  return nullptr;
}

}  // namespace lanelife::bench
