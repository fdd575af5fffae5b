// The headline figures. All of their runs take turns, so that each meets the same noise and the
// ratio of any two can be trusted. Google Benchmark asks for one row at a time, so the first row
// that it asks for measures them all.
#include <exception>
#include <memory>

#include <fmt/format.h>

#include "bench/measure/measurement.hpp"
#include "bench/workloads/suite.hpp"

namespace lanelife::bench {
namespace {

constexpr double seconds_for_all_rounds = 3;

std::vector<Workload> headline_workloads(const SuiteOptions& options) {
  std::vector<Workload> all;
  const auto add = [&](const Implementation& implementation, std::int64_t side,
                       std::int64_t generations, int threads = 1) {
    all.push_back({.section = section::summary,
                   .implementation = implementation,
                   .size = {side, side},
                   .generations = generations,
                   .threads = threads,
                   .callers_memory = generations == 1});
  };
  const Implementation usual = kernel_implementation(default_fast_kernel());
  if (options.plugin != nullptr) {
    for (const int generations : {256, 1}) {
      add(plugin_implementation(*options.plugin), 1024, generations);
      add(usual, 1024, generations);
    }
    return all;
  }
  for (const std::string& kernel : fast_kernels()) add(kernel_implementation(kernel), 1024, 256);
  add(usual, 1024, 1);
  add(usual, 4096, 256);
  add(usual, 4096, 1);
  if (options.cores > 1) add(usual, 4096, 256, options.cores);
  return all;
}

class Summary {
 public:
  explicit Summary(std::vector<Workload> workloads) : workloads_(std::move(workloads)) {}

  [[nodiscard]] const std::vector<Workload>& workloads() const { return workloads_; }

  /// Asking for a row again, as a repetition does, measures them all again.
  Figures take(std::size_t index) {
    if (!rows_.contains(index)) measure();
    Row row = std::move(rows_.extract(index).mapped());
    if (row.error) std::rethrow_exception(row.error);
    return std::move(row.figures);
  }

 private:
  struct Row {
    Figures figures;
    std::exception_ptr error;
  };

  void measure() {
    rows_.clear();
    std::map<std::size_t, Measurement> running;
    for (std::size_t i = 0; i < workloads_.size(); ++i) {
      try {
        running.try_emplace(i, workloads_[i], available_memory());
      } catch (const std::exception&) {
        rows_[i].error = std::current_exception();
      }
    }
    Control control;
    for (double spent = 0; spent < seconds_for_all_rounds && !running.empty();) {
      for (auto& one : running) {
        spent += seconds_of([&] { one.second.run(); });
        control.follow();
      }
    }
    for (const auto& [i, measurement] : running) {
      rows_[i].figures = measurement.figures();
      rows_[i].figures["control_rate"] = control.rate();
    }
  }

  std::vector<Workload> workloads_;
  std::map<std::size_t, Row> rows_;  ///< Measured, and not yet taken.
};

}  // namespace

std::vector<Benchmark> summary_suite(const SuiteOptions& options) {
  const auto summary = std::make_shared<Summary>(headline_workloads(options));
  std::vector<Benchmark> all;
  for (std::size_t i = 0; i < summary->workloads().size(); ++i) {
    const Workload& work = summary->workloads()[i];
    const auto measure = [summary, i, updates = work.updates()](const Repeat& repeat) {
      Figures figures = summary->take(i);
      repeat([&] { return updates / figures.at("rate"); });
      return figures;
    };
    all.push_back(
        {fmt::format("summary/{}/board:{}/generations:{}/threads:{}", work.implementation.name,
                     to_string(work.size), work.generations, work.threads),
         section::summary, measure, true});
  }
  return all;
}

}  // namespace lanelife::bench
